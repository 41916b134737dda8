"""A campaign that strains a screen: eight players, three NPCs, and long names."""

PCS = [
    "Ira",
    "Maximiliana Theodora von Hohenzollern-Sigmaringen",
    "Tomo",
    "Sable",
    "Wren",
    "Brother Anselm of the Salt Marsh",
    "Stain",
    "Žofie Nováková",
]
NPCS = ["Lady Emalia, Warden of the Seven Bridges", "Orsk", "The Under-Secretary for Fortifications"]

CROWD = (
    'title = "The Long Winter of the Council of Pista, and What Came of It"\n'
    + "".join(
        f'[[character]]\nname = "{name}"\nplayer = true\ncompulsions = ["pride"]\n'
        f"tactics = {{ strong = 1, imposing = {place % 4}, sneaky = 2, resilient = 1 }}\n"
        for place, name in enumerate(PCS)
    )
    + "".join(
        f'[[character]]\nname = "{name}"\ntactics = {{ scorn = 3, procedure = 2 }}\nnotes = "Speaks low."\n'
        'triggers = [{ kind = "+", text = "Her son" }, { kind = "desire", text = "A berth on a boat" }]\n'
        for name in NPCS
    )
    + '[[scene]]\nkind = "manipulation"\ntitle = "Before the vote, in the antechamber"\n'
    + f'stake = "Keep the garrison in the city through the winter"\ncast = {NPCS}\n'
)

from rejoinder_events.text import fold_case


def test_names_compare_alike_whatever_their_case_spaces_and_accent_encoding():
    assert fold_case(" Mo\u0308rk\u00a0 BORG\n") == fold_case("mörk borg")

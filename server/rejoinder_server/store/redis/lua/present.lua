-- Replies with each attending node's seats, as JSON.
-- KEYS: nodes

local present = {}
for _, seats in pairs((live_claims(KEYS[1]))) do
  table.insert(present, seats)
end
return present

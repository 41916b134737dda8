-- Replies for each log with its last id and tip, an empty list if it is missing, or an error.
-- KEYS: the logs

local function describe(log)
  return { head(log) }
end

local heads = {}
for i, log in ipairs(KEYS) do
  heads[i] = isolated(describe, log)
end
return heads

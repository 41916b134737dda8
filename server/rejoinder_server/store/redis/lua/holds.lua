-- KEYS: log, commands
-- ARGV: command

return holds(KEYS[1], KEYS[2], ARGV[1]) and 1 or 0

-- Adds entries to a draft, which nobody reads and which expires if its writer dies.
-- KEYS: draft log, draft commands
-- ARGV: seconds to live; then an entry: id, command, tip, body

for i = 2, #ARGV, 4 do
  add(KEYS[1], KEYS[2], unpack(ARGV, i, i + 3))
end
call('EXPIRE', KEYS[1], ARGV[1])
call('EXPIRE', KEYS[2], ARGV[1])

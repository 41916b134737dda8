-- Turns a whole draft into a table's log in one step, unless the table has one.
-- KEYS: draft log, draft commands, log, commands
-- ARGV: the draft's length

if call('XLEN', KEYS[1]) ~= tonumber(ARGV[1]) then
  return redis.error_reply('ERR a part of the new log was lost before it was whole')
end
if call('EXISTS', KEYS[3]) == 0 then
  for i = 1, 2 do
    call('RENAME', KEYS[i], KEYS[i + 2])
    call('PERSIST', KEYS[i + 2])
  end
end

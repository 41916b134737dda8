-- KEYS: log, checkpoints, snapshots
-- ARGV: length, checkpoint, snapshot

local length = ARGV[1]
if call('EXISTS', KEYS[1]) == 1 then
  -- Redis checks its memory limit only on a script's first write, so the large one goes first.
  call('HSET', KEYS[3], length, ARGV[3])
  call('ZREMRANGEBYSCORE', KEYS[2], length, length)
  call('ZADD', KEYS[2], length, ARGV[2])
end

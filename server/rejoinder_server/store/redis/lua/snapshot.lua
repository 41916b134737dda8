-- Replies with the newest checkpoint within a length and its snapshot, or with nothing.
-- KEYS: checkpoints, snapshots
-- ARGV: the greatest length

local checkpoint, length = unpack(call('ZREVRANGEBYSCORE', KEYS[1], ARGV[1], '-inf', 'WITHSCORES', 'LIMIT', 0, 1))
local snapshot = checkpoint and call('HGET', KEYS[2], length)
return snapshot and { checkpoint, snapshot }

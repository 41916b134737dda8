-- Makes or withdraws this node's claim on a table, and clears the claims that have lapsed.
-- KEYS: nodes
-- ARGV: this node, milliseconds until the claim lapses, its seats as JSON or null

local nodes, this_node, lifetime, seats = KEYS[1], unpack(ARGV)
local claims, now = live_claims(nodes)
if seats == 'null' then
  call('HDEL', nodes, this_node)
else
  claims[this_node] = seats
  call('HSET', nodes, this_node, string.format('%.0f ', now + lifetime) .. seats)
  call('PEXPIRE', nodes, lifetime)
end
for _, node in ipairs(call('HKEYS', nodes)) do
  if not claims[node] then
    call('HDEL', nodes, node)
  end
end
wake_others(nodes, this_node)

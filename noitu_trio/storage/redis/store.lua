-- Every step of the store. ARGV[1] names the step, and the rest are its arguments.
--
--   noitu:log:ROOM      list  a room's events
--   noitu:rooms         set   the rooms that have a log
--   noitu:owned:NODE    set   a node's rooms; with no NODE, those that wait for one
--   noitu:shelf:NAME    hash  key -> rank in 16 digits, then value
--   noitu:order:NAME    zset  rank in 16 digits, then key, in order of bytes
--   noitu:shelves       set   the shelves that have rows
--   noitu:members       list  the nodes, oldest first
--   noitu:leases        hash  node -> when its lease ends
--   noitu:seen          hash  node -> the revision that it has taken up
--   noitu:batch:NODE    string  the number of its latest batch
--   noitu:mail:NODE     list  "P" and a parcel, or "R" and a roll in JSON

local LEASE_MS, REMEMBER_S = $LEASE_MS, 86400
local call = redis.call

local function now()
  local time = call("TIME")
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function digits(rank) return string.format("%016.0f", rank) end

local function remove(shelf, key)
  local old = call("HGET", "noitu:shelf:" .. shelf, key)
  if old then
    call("HDEL", "noitu:shelf:" .. shelf, key)
    call("ZREM", "noitu:order:" .. shelf, string.sub(old, 1, 16) .. key)
  end
  return old
end

local function put(shelf, key, rank, value)
  call("HSET", "noitu:shelf:" .. shelf, key, digits(rank) .. value)
  call("ZADD", "noitu:order:" .. shelf, 0, digits(rank) .. key)
  call("SADD", "noitu:shelves", shelf)
end

-- Each takes the node that asks, then the fields of the class in backend.py, or a parcel's.
local changes = {}

function changes.Append(node, room, seq, event)
  call("RPUSH", "noitu:log:" .. room, event)
  if seq == "0" then
    call("SADD", "noitu:rooms", room)
    call("SADD", "noitu:owned:" .. node, room)
  end
end

function changes.Erase(node, room)
  call("UNLINK", "noitu:log:" .. room)
  call("SREM", "noitu:rooms", room)
  call("SREM", "noitu:owned:" .. node, room)
end

function changes.Put(_, shelf, key, rank, value)
  remove(shelf, key)
  put(shelf, key, rank, value)
end

function changes.Add(_, shelf, key, amount, value)
  local old = remove(shelf, key) or digits(0) .. value
  put(shelf, key, string.sub(old, 1, 16) + amount, string.sub(old, 17))
end

function changes.Remove(_, shelf, key)
  remove(shelf, key)
  if call("EXISTS", "noitu:shelf:" .. shelf) == 0 then call("SREM", "noitu:shelves", shelf) end
end

function changes.Clear(_, shelf)
  call("UNLINK", "noitu:shelf:" .. shelf, "noitu:order:" .. shelf)
  call("SREM", "noitu:shelves", shelf)
end

function changes.Parcel(_, recipient, parcel)
  if call("HEXISTS", "noitu:leases", recipient) == 1 then
    call("RPUSH", "noitu:mail:" .. recipient, "P" .. parcel)
  end
end

local FIELDS = { Append = 3, Erase = 1, Put = 4, Add = 4, Remove = 2, Clear = 1, Parcel = 2 }

local function apply(node, at)
  while ARGV[at] do
    local last = at + FIELDS[ARGV[at]]
    changes[ARGV[at]](node, unpack(ARGV, at + 1, last))
    at = last + 1
  end
end

-- Returns the members whose leases hold, and those whose leases have ended.
local function census(time)
  local live, overdue, leases = {}, {}, call("HGETALL", "noitu:leases")
  for at = 1, #leases, 2 do
    table.insert(tonumber(leases[at + 1]) > time and live or overdue, leases[at])
  end
  return live, overdue
end

local function renew(node, batch, time)
  call("HSET", "noitu:leases", node, time + LEASE_MS)
  call("SET", "noitu:batch:" .. node, batch, "EX", REMEMBER_S)
  local _, overdue = census(time)
  return { time, tonumber(call("GET", "noitu:revision") or 0), overdue }
end

local function strike_off(node)
  if call("HDEL", "noitu:leases", node) == 0 then return end
  call("LREM", "noitu:members", 0, node)
  call("HDEL", "noitu:seen", node)
  call("SUNIONSTORE", "noitu:owned:", "noitu:owned:", "noitu:owned:" .. node)
  call("UNLINK", "noitu:owned:" .. node, "noitu:mail:" .. node)
end

-- Deals the rooms that have no node among heirs, and tells every member how things stand.
local function call_roll(heirs)
  local members, dealt = call("LRANGE", "noitu:members", 0, -1), {}
  for _, member in ipairs(members) do dealt[member] = {} end
  if #heirs > 0 then
    for at, room in ipairs(call("SMEMBERS", "noitu:owned:")) do
      local heir = heirs[at % #heirs + 1]
      call("SMOVE", "noitu:owned:", "noitu:owned:" .. heir, room)
      table.insert(dealt[heir], room)
    end
  end
  for _, member in ipairs(members) do
    local roll = "[" .. cjson.encode(members) .. ",[" .. table.concat(dealt[member], ",") .. "]]"
    call("RPUSH", "noitu:mail:" .. member, "R" .. roll)
  end
end

local steps = {}

function steps.commit() apply("", 2) end

function steps.page(shelf, limit, skip, after, descending)
  local order, rows = "noitu:order:" .. shelf, {}
  local found = descending == "1"
      and call("ZREVRANGEBYLEX", order, after == "" and "+" or "(" .. after, "-", "LIMIT", skip, limit)
      or call("ZRANGEBYLEX", order, after == "" and "-" or "(" .. after, "+", "LIMIT", skip, limit)
  for _, entry in ipairs(found) do
    local key = string.sub(entry, 17)
    table.insert(rows, { key, call("HGET", "noitu:shelf:" .. shelf, key) })
  end
  return rows
end

function steps.logs()
  local logs = {}
  for at = 2, #ARGV do table.insert(logs, call("LRANGE", "noitu:log:" .. ARGV[at], 0, -1)) end
  return logs
end

function steps.join(node, predecessor)
  strike_off(predecessor)
  call("RPUSH", "noitu:members", node)
  call("HSET", "noitu:seen", node, 0)
  local receipt = renew(node, 0, now())
  call_roll({ node })
  return receipt
end

function steps.report(node, number, not_after, revision)
  local time, lease = now(), tonumber(call("HGET", "noitu:leases", node) or 0)
  local expected = tonumber(call("GET", "noitu:batch:" .. node) or -1) + 1
  if lease <= time or tonumber(not_after) < time or tonumber(number) ~= expected then
    return false
  end
  call("HSET", "noitu:seen", node, revision)
  apply(node, 6)
  return renew(node, number, time)
end

function steps.evict(node, if_overdue)
  local time, lease = now(), call("HGET", "noitu:leases", node)
  if lease and (if_overdue == "0" or tonumber(lease) <= time) then
    strike_off(node)
    call_roll((census(time)))
  end
end

-- Returns each member whose lease holds, with the revision that it has taken up.
function steps.members()
  local members = {}
  for _, node in ipairs((census(now()))) do
    table.insert(members, { node, tonumber(call("HGET", "noitu:seen", node)) })
  end
  return members
end

return steps[ARGV[1]](unpack(ARGV, 2, math.min(#ARGV, 6)))

-- The engine process, and the pipes to it. Each request gets one reply, in order.
--
-- Lua can only read by blocking. So to look for a reply, it sends a mark that is sure to come back, and reads up to
-- that. On Unix the mark goes into the pipe of replies itself. On Windows a thread of the engine sends it back.

local installed = require("wenzi.installed")

local MARK, END, GONE = "\n", "\r", "gone"
local PATIENCE = 0.5 -- A key waits so many seconds for its reply.
local STUCK = 90 -- An engine that owes a reply for so many seconds is replaced. Compiling takes less.
local FIRST_PAUSE, LONGEST_PAUSE = 1, 60 -- These are the seconds between starts of an engine that keeps failing.
local MOST_OWED = 50 -- More requests might fill the pipe.

local requests, replies, marks
local received, owed, owed_since = "", 0, 0
local started, pause = -math.huge, 0
local pipe_name -- On Windows, this is set from the start of an engine until its pipes are open.

local link = { generation = 0 } -- Sessions end with their engine, so each engine has a new generation.

local function close()
  for _, file in pairs({ requests, replies, marks }) do
    pcall(file.close, file)
  end
  requests, replies, marks, pipe_name = nil, nil, nil, nil
  received, owed = "", 0
  link.generation = link.generation + 1
end

local function send(file, text)
  return file:write(text) and file:flush()
end

-- A pipe that is opened for both reading and writing neither waits for the other end nor raises SIGPIPE.
local function start_on_unix()
  local shell = io.popen(installed.command)
  local folder = shell and shell:read("l")
  if shell then shell:close() end
  marks = folder and io.open(folder .. "/replies", "r+b")
  replies = marks and io.open(folder .. "/replies", "rb")
  requests = replies and io.open(folder .. "/requests", "r+b")
  if not (requests and send(requests, installed.environment .. "\n")) then close() end
end

-- Any account can make a pipe of any name, so nothing is sent until the engine has shown the secret.
local function connect_on_windows()
  replies = io.open(pipe_name .. "-replies", "rb")
  if not replies then
    if os.time() - started > STUCK then close() end
    return
  end
  requests = replies:read("l") == installed.secret and io.open(pipe_name .. "-requests", "wb") or nil
  marks, pipe_name = requests, nil
  if not (requests and send(requests, installed.environment .. "\n")) then close() end
end

-- The engine loads its model only once it is connected, so its pipes are worth a short wait.
local function start_on_windows()
  pipe_name = string.format([[\\.\pipe\wenzi-%x-%x]], os.time(), math.random(0x7fffffff))
  if not os.execute(installed.command .. " " .. pipe_name) then close() end
  local deadline = os.clock() + PATIENCE
  while pipe_name and os.clock() < deadline do
    connect_on_windows()
  end
end

local function connect()
  if not (requests or pipe_name) and math.abs(os.time() - started) >= pause then
    started, pause = os.time(), math.min(math.max(2 * pause, FIRST_PAUSE), LONGEST_PAUSE)
    if installed.secret then start_on_windows() else start_on_unix() end
  end
  if pipe_name then connect_on_windows() end
  return requests ~= nil
end

-- Takes what has arrived, and returns the last whole reply in that.
local function poll()
  local more = send(marks, MARK) and replies:read("l")
  if not more then return close() end
  received = received .. more
  local reply
  while received:find(END, 1, true) do
    reply, received = received:match("^(.-)" .. END .. "(.*)$")
    if reply == GONE then return close() end
    owed, owed_since, pause = owed - 1, os.time(), 0
  end
  return reply
end

-- On Unix, `os.clock` counts only the time in which we run, so the wall clock sets a second limit.
local function wait()
  local deadline, last_second = os.clock() + PATIENCE, os.time() + 1
  while requests and os.clock() < deadline and os.time() <= last_second do
    local reply = poll()
    if reply and owed == 0 then return reply end
  end
end

-- Sends a request, and does not wait for its reply.
function link.post(request)
  if owed > 0 then poll() end
  if not connect() or owed >= MOST_OWED then return false end
  if owed == 0 then owed_since = os.time() end
  owed = owed + 1
  return send(requests, request .. "\n") or close()
end

-- Whether the engine has answered everything so far. Only a caller who `may_wait` is held up for that.
function link.is_ready(may_wait)
  if requests then poll() end
  if may_wait and owed > 0 then wait() end
  if owed > 0 and os.time() - owed_since > STUCK then close() end
  return requests ~= nil and owed == 0
end

local function unescaped(field)
  return (field:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end))
end

-- Returns the fields of the reply, or nothing if it does not come in time.
function link.ask(request)
  local reply = link.post(request) and wait()
  if not reply then return nil end
  local fields = {}
  for field in (reply .. "\t"):gmatch("(.-)\t") do
    fields[#fields + 1] = unescaped(field)
  end
  return fields
end

return link

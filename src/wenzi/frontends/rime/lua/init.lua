-- The Rime processor. It hands every key and click to a Wenzi session, and shows the view that comes back.

local link = require("wenzi.link")

local ACCEPTED, PASSED = 1, 2
local BLANK = { commit = "", preedit = "", candidates = {} }

local processor, last_number = {}, 0

-- The fields are those of `Screen` in screen.py.
local function view_of(fields)
  local view = { english = fields[2] == "1", commit = fields[3], preedit = fields[4] }
  view.start, view.stop, view.caret = tonumber(fields[5]), tonumber(fields[6]), tonumber(fields[7])
  view.focus, view.highlight, view.candidates = fields[8], tonumber(fields[9]), {}
  for place = 10, #fields, 2 do
    table.insert(view.candidates, { text = fields[place], note = fields[place + 1] })
  end
  return view
end

local function menu_of(view)
  local menu = Menu()
  menu:add_translation(Translation(function()
    for _, each in ipairs(view.candidates) do
      local candidate = Candidate("wenzi", view.start, view.stop, each.text, each.note)
      candidate.preedit = view.focus
      yield(candidate)
    end
  end))
  return menu
end

local function add_segments(composition, view)
  composition:toSegmentation().input = view.preedit
  if view.start > 0 then composition:push_back(Segment(0, view.start)) end
  local focus = Segment(view.start, view.stop)
  focus.status = "kGuess"
  if #view.candidates > 0 then focus.menu, focus.selected_index = menu_of(view), view.highlight end
  composition:push_back(focus)
end

-- The preedit is Rime's input, so whatever Rime or its front end commits by itself is text that the user typed.
local function show(env, view)
  local context = env.engine.context
  env.view, env.is_drawing = view, true
  if view.commit ~= "" then env.engine:commit_text(view.commit) end
  if context:is_composing() then context:clear() end
  if view.english ~= nil and view.english ~= context:get_option("ascii_mode") then
    context:set_option("ascii_mode", view.english)
  end
  if view.preedit ~= "" then
    context.input = view.preedit
    context.caret_pos = view.caret
    add_segments(context.composition, view)
  end
  view.commit, view.english, env.is_drawing = "", nil, false
end

local function open(env)
  last_number = last_number + 1
  env.number = last_number
  env.generation = link.post(string.format("%d open %s", env.number, env.lang)) and link.generation or nil
end

local function close(env)
  if env.generation == link.generation then link.post(string.format("%d close", env.number)) end
  env.generation = nil
end

-- Without the engine, what is shown becomes text, and keys go to the program until a new session is ready.
local function give_up(env)
  show(env, { commit = env.view.preedit, preedit = "", candidates = {} })
  env.is_late = true
  close(env)
  open(env)
end

-- Returns whether the session took the event.
local function ask(env, event)
  local is_ready = link.is_ready(not env.is_late)
  if is_ready and env.generation ~= link.generation and env.view.preedit == "" then -- The engine is a new one.
    open(env)
    is_ready = link.is_ready(true)
  end
  if env.generation ~= link.generation then
    give_up(env)
    return false
  end
  env.is_late = not is_ready
  if not is_ready and env.view.preedit == "" then return false end
  local fields = is_ready and link.ask(string.format("%d %s", env.number, event))
  if not fields then
    give_up(env)
    return false
  end
  if #fields > 1 then show(env, view_of(fields)) end
  return fields[1] == "1"
end

local function clicked(context)
  local segments = context.composition:toSegmentation()
  for place = 0, segments.size - 1 do
    local segment = segments:get_at(place)
    if segment.status == "kSelected" or segment.status == "kConfirmed" then return segment.selected_index end
  end
end

-- The front end has changed the composition. It clears it when the focus or the cursor moves.
local function follow(env, context)
  if env.is_drawing then return end
  local index = clicked(context)
  if index then
    ask(env, string.format("pick %d", index))
  elseif env.engine.schema.schema_id ~= env.schema_id then -- The user has chosen another schema.
    env.engine:commit_text(env.view.preedit)
    env.view = BLANK
  elseif context.input == "" then
    env.view = BLANK
    if env.generation == link.generation then link.post(string.format("%d reset", env.number)) end
  else
    show(env, env.view)
  end
end

function processor.init(env)
  local context = env.engine.context
  local function listener() follow(env, context) end
  env.lang, env.view = env.engine.schema.config:get_string("wenzi/lang"), BLANK
  env.schema_id = env.engine.schema.schema_id
  env.connections = { context.update_notifier:connect(listener), context.select_notifier:connect(listener) }
  open(env)
end

function processor.fini(env)
  for _, connection in ipairs(env.connections) do
    connection:disconnect()
  end
  close(env)
end

function processor.func(key, env)
  local english = env.engine.context:get_option("ascii_mode") and 1 or 0
  return ask(env, string.format("key %d %d %d", key.keycode, key.modifier, english)) and ACCEPTED or PASSED
end

return processor

--- :Lexsub. Asks for one kind of code action and lets the writer choose by the resulting sentence.
local M = {}

local LISTS = {
  synonyms = { kind = "refactor.rewrite.synonym", prompt = "Synonyms" },
  simpler = { kind = "refactor.rewrite.simpler", prompt = "Simpler words" },
}

local function say(message, level)
  vim.notify("lexsub: " .. message, level or vim.log.levels.WARN)
end

--- The ends and type of the selection: the live one under <Cmd>, or the last one after :'<,'>.
local function selection(command)
  if vim.fn.mode():match("^[vV\22]") then
    return vim.fn.getpos("v"), vim.fn.getpos("."), vim.fn.mode()
  end
  local first, last = vim.fn.getpos("'<"), vim.fn.getpos("'>")
  if command.range == 2 and command.line1 == first[2] and command.line2 == last[2] then
    return first, last, vim.fn.visualmode()
  end
end

--- Not vim.lsp.util.make_given_range_params, which cuts an accent off the last letter.
local function request_params(command, encoding)
  local params = vim.lsp.util.make_range_params(0, encoding)
  local first, last, type = selection(command)
  if first then
    local function position(row, bytes)
      local character = vim.str_utfindex(vim.fn.getline(row), encoding, bytes, false)
      return { line = row - 1, character = character }
    end
    local lines = vim.fn.getregionpos(first, last, { type = type })
    first, last = lines[1][1], lines[#lines][2]
    params.range = {
      start = position(first[2], math.max(first[3] - 1, 0)),
      ["end"] = position(last[2], last[3]),
    }
    vim.cmd.normal({ vim.keycode("<Esc>"), bang = true })
  end
  return params
end

local function choose(actions, prompt, on_choice)
  local width = 0
  for _, action in ipairs(actions) do
    width = math.max(width, vim.fn.strdisplaywidth(action.data.word))
  end
  local phrase, stand_ins = actions[1].data.phrase, actions[1].data.standIns
  prompt = phrase and ("%s for “%s”"):format(prompt, phrase) or prompt
  vim.ui.select(actions, {
    prompt = stand_ins and ("%s (stand-ins: %s)"):format(prompt, table.concat(stand_ins, "; "))
      or prompt,
    kind = "lexsub",
    format_item = function(action)
      return vim.fn.printf("%-*S  %s", width, action.data.word, action.data.preview)
    end,
  }, on_choice)
end

function M.run(command)
  local list = LISTS[command.args == "" and "synonyms" or vim.trim(command.args)]
  if not list then
    return say("use :Lexsub synonyms or :Lexsub simpler.", vim.log.levels.ERROR)
  end
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = "lexsub", bufnr = buffer })[1]
  if not client then
    return say("the server is not attached to this buffer. See :checkhealth lexsub.")
  end

  local version = vim.b[buffer].changedtick
  local function is_stale()
    return not vim.api.nvim_buf_is_loaded(buffer) or vim.b[buffer].changedtick ~= version
  end

  local params = request_params(command, client.offset_encoding)
  params.context = {
    diagnostics = {},
    only = { list.kind },
    triggerKind = vim.lsp.protocol.CodeActionTriggerKind.Invoked,
  }
  client:request("textDocument/codeAction", params, function(failure, actions)
    if is_stale() or vim.api.nvim_get_current_buf() ~= buffer then
      return -- The writer has moved on; a picker now would swallow their keys.
    elseif failure then
      return say(failure.message, vim.log.levels.ERROR)
    end
    local best = (actions or {})[1]
    if not (best and best.edit) then
      local reason = best and best.disabled.reason or "nothing fits here."
      return say(reason, vim.log.levels.INFO)
    end
    choose(actions, list.prompt, function(action)
      if action and is_stale() then
        say("the text changed while you were choosing, so nothing was replaced.")
      elseif action then
        vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
      end
    end)
  end, buffer)
end

return M

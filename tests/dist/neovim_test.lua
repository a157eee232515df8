-- A writer's session in gate.dlg, which test_neovim.py has opened. If a step fails, that file's `cquit` is reached.
local patience = tonumber(vim.env.PATIENCE or 120000)
local gate = vim.api.nvim_get_current_buf()

local function wait_for(what, condition)
  if not vim.wait(patience, condition, 20) then
    error(("waited in vain for %s; the diagnostics are %s"):format(what, vim.inspect(vim.diagnostic.get())))
  end
end

local function line(number)
  return vim.api.nvim_buf_get_lines(gate, number - 1, number, true)[1]
end

local function set_line(number, text)
  vim.api.nvim_buf_set_lines(gate, number - 1, number, true, { text })
end

local function go_to(number, text)
  vim.api.nvim_win_set_cursor(0, { number, line(number):find(text, 1, true) - 1 })
end

local function problem(rule)
  return vim.iter(vim.diagnostic.get(gate)):find(function(each) return each.code == rule end)
end

local function is_clean()
  return #vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.ERROR }) == 0
end

wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = gate, name = "plotc" }) == 1 end)
local client = vim.lsp.get_clients({ bufnr = gate })[1]

-- A mistake that is not saved is underlined to the byte, after an emoji too.
local greeting = line(6)
set_line(6, (greeting:gsub("{gold}", "{golt}")))
wait_for("the mistake", function() return not is_clean() end)
local mistake = vim.diagnostic.get(gate, { severity = vim.diagnostic.severity.ERROR })[1]
assert(mistake.lnum == 5 and line(6):sub(mistake.col + 1, mistake.end_col) == "golt", vim.inspect(mistake))

go_to(6, "golt")
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == "Change to `gold`" end })
wait_for("the quick fix", function() return line(6) == greeting and is_clean() end)

set_line(9, "    -> yard.")
wait_for("the half-typed link", function() return not is_clean() end)
local at_end = { textDocument = { uri = vim.uri_from_bufnr(gate) }, position = { line = 8, character = 12 } }
local offered = client:request_sync("textDocument/completion", at_end, patience, gate).result
local item = vim.iter(offered.items or offered):find(function(each) return each.label:find("inside") end)
local edit = { newText = item.textEdit.newText, range = item.textEdit.range or item.textEdit.replace }
vim.lsp.util.apply_text_edits({ edit }, gate, client.offset_encoding)
assert(line(9) == "    -> yard.inside", line(9))
wait_for("the link to hold", is_clean)

set_line(10, "* -> nowhere")
wait_for("the dangling link", function() return problem("dangling-link") ~= nil end)
set_line(10, "* Leave")
wait_for("it to go", is_clean)

go_to(6, "gold")
vim.lsp.buf.hover()
wait_for("the hover", function() return vim.b[gate].lsp_floating_preview ~= nil end)
local popup = vim.api.nvim_win_get_buf(vim.b[gate].lsp_floating_preview)
local hover = table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, true), "\n")
assert(hover:find("0..99", 1, true) and hover:find("What the purse holds", 1, true), hover)

-- Neovim has no grammar for these files, so all its colours come from the server.
wait_for("the speaker's colour", function() return #(vim.lsp.semantic_tokens.get_at_pos(gate, 5, 0) or {}) > 0 end)

vim.lsp.buf.rename("purse")
wait_for("the rename", function() return line(3):find("var purse.*#was:gold") ~= nil end)

go_to(9, "inside")
vim.lsp.buf.definition()
wait_for("the definition", function() return vim.fs.basename(vim.api.nvim_buf_get_name(0)) == "yard.dlg" end)

vim.cmd("wall | qall")

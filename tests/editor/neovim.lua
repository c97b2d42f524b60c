-- Works a record in headless Neovim, set up by the very lines that the book gives.
-- Usage, from the project's root and with kifu on PATH: nvim --clean -l tests/editor/neovim.lua

local book = table.concat(vim.fn.readfile("book/src/editors.md"), "\n")
assert(loadstring(assert(book:match("```lua\n(.-)```"))))()

local path = vim.fn.tempname() .. ".kifr"
vim.fn.writefile({ "game quantum-reversi", "１手目 黒（ａ１、ｂ４）　expect scoer 2-2" }, path)
vim.cmd.edit(path)

---@param what string
---@param condition fun(): boolean
local function eventually(what, condition)
  assert(vim.wait(30000, condition, 20), "timed out waiting for " .. what)
end

---@return string
local function second_line()
  return vim.fn.getline(2)
end

eventually("a diagnostic", function() return #vim.diagnostic.get(0) == 1 end)
local found = vim.diagnostic.get(0)[1]
assert(second_line():sub(found.col + 1, found.end_col) == "scoer", vim.inspect(found))

vim.api.nvim_win_set_cursor(0, { 2, found.col })
vim.lsp.buf.code_action({ apply = true })
eventually("the quick fix", function() return second_line():find("expect score") ~= nil end)
eventually("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)

vim.lsp.buf.format({ timeout_ms = 30000 })
assert(second_line() == "1. ● (a1, b4); expect score ● 2 ○ 2", second_line())

eventually("highlighting", function() return #(vim.lsp.semantic_tokens.get_at_pos(0, 1, 0) or {}) > 0 end)

vim.api.nvim_win_set_cursor(0, { 2, 8 })
local hover = vim.lsp.buf_request_sync(0, "textDocument/hover", vim.lsp.util.make_position_params(0, "utf-16"), 30000)
assert(vim.inspect(hover):find("●1"), vim.inspect(hover))

print("neovim: ok\n")

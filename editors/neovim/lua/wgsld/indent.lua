-- Indents by brackets. It scans the text itself, because tree-sitter highlighting turns off the
-- syntax groups that would tell comments from code.
local M = {}

local function starts_declaration(line)
  return line:find('^fn%s') or line:find('^struct%s')
end

-- Returns `line` with its comments blanked, and the depth of block comments at its end.
local function blank_comments(line, depth)
  local code, at = {}, 1
  while at <= #line do
    local pair = line:sub(at, at + 1)
    if depth == 0 and pair == '//' then
      break
    elseif pair == '/*' or (depth > 0 and pair == '*/') then
      depth = depth + (pair == '/*' and 1 or -1)
      code[#code + 1], at = '  ', at + 2
    else
      code[#code + 1], at = depth > 0 and ' ' or line:sub(at, at), at + 1
    end
  end
  return table.concat(code), depth
end

-- What is open at the start of line `number`. Each bracket has `outer`, the indent of the construct
-- that it belongs to, and `aligned`, the column of any code that follows it on its line.
local function scan_to(number)
  local first = math.max(number - 1, 1)
  while first > 1 and not starts_declaration(vim.fn.getline(first)) do
    first = first - 1
  end

  local state = { brackets = {}, comment_depth = 0, last_code = '' }
  for current = first, number - 1 do
    local line = vim.fn.getline(current)
    local code, depth = blank_comments(line, state.comment_depth)
    state.comment_depth = depth
    local outer = vim.fn.indent(current)
    for at, bracket in code:gmatch('()([][(){}])') do
      if bracket:find('[[({]') then
        local follower = bracket ~= '{' and code:find('%S', at + 1)
        local aligned = follower and vim.fn.strdisplaywidth(line:sub(1, follower - 1))
        table.insert(state.brackets, { outer = outer, aligned = aligned })
      elseif #state.brackets > 0 then
        outer = table.remove(state.brackets).outer
      end
    end
    if code:find('%S') then
      state.last_code = code
    end
  end
  return state
end

local function continues_expression(previous, code)
  return previous:find('[-+*/%%&|^=]%s*$') or code:find('^%s*[-+*/%%&|^=.]%S?%s')
end

function M.of_line(number)
  local state = scan_to(number)
  if state.comment_depth > 0 then
    return -1
  end

  local code = blank_comments(vim.fn.getline(number), 0)
  local bracket = state.brackets[#state.brackets]
  if bracket and code:find('^%s*[])}]') then
    return bracket.outer
  elseif bracket and bracket.aligned then
    return bracket.aligned
  end
  local indent = bracket and bracket.outer + vim.fn.shiftwidth() or 0
  return continues_expression(state.last_code, code) and indent + vim.fn.shiftwidth() or indent
end

return M

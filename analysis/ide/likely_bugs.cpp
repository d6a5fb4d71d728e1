#include "analysis/ide/likely_bugs.h"

#include "analysis/ide/words.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace wgsld {
namespace {

/// `lesser < greater` or `lesser <= greater`, whichever way round it is written.
struct Ordering {
  NodeId lesser;
  NodeId greater;
  bool isStrict = false;
};

/// Given that its result is a float.
bool takesOnlyFloats(const BuiltinFunction &function) {
  return function.evaluate != nullptr && function.name != "ldexp" &&
         !function.name.starts_with("unpack");
}

class BugFinder {
public:
  BugFinder(const Analysis &analysis, const Declaration &declaration,
            std::vector<Diagnostic> &found)
      : analysis_(analysis), declaration_(declaration), tree_(declaration.tree),
        types_(analysis.stores().types), source_(analysis.source(declaration)), found_(found) {}

  void visit(NodeId node) {
    switch (tree_.kind(node)) {
    case NodeKind::Binary:
      if (tree_[node].op == TokenKind::Slash)
        checkDivision(node);
      break;
    case NodeKind::Assign:
      checkSelfAssignment(node);
      break;
    case NodeKind::If:
      checkBranch(node);
      break;
    case NodeKind::While:
      checkLoop(NodeId(), tree_.slots<2>(node)[0], tree_.onlyChild(node));
      break;
    case NodeKind::For: {
      auto [initializer, condition, update, body] = tree_.slots<4>(node);
      checkLoop(initializer, condition, body);
      break;
    }
    default:
      break;
    }
  }

private:
  Diagnostic &add(DiagnosticKind kind, NodeId node, std::string message, std::string help) {
    return found_.emplace_back(Diagnostic{kind,
                                          Severity::Info,
                                          analysis_.span(declaration_, node),
                                          std::move(message),
                                          {},
                                          std::move(help)});
  }

  std::string show(NodeId node) const { return excerpt(source_.spelling(node)); }
  TypeId typeOf(NodeId node) const { return valueType(analysis_, {&declaration_, node}); }
  TypeKind scalarKindOf(NodeId node) const { return types_.kind(types_.scalarOf(typeOf(node))); }

  /// The nearest node around one that is no pair of parentheses.
  NodeId userOf(NodeId node) {
    if (parents_.empty())
      parents_ = tree_.parents();
    do
      node = parents_[node.index];
    while (node && tree_.kind(node) == NodeKind::Paren);
    return node;
  }

  std::optional<int64_t> integerValue(NodeId node) const {
    ConstantId value = declaration_.checked[node].value;
    if (!value || !isInteger(types_.kind(typeOf(node))))
      return std::nullopt;
    return analysis_.stores().constants.number(value).asInteger();
  }

  /// The same for two expressions that differ only in their spaces and outer parentheses.
  std::string canonical(NodeId node) const {
    std::string text = source_.spelling(tree_.withoutParentheses(node)).str();
    std::erase_if(text, llvm::isSpace);
    return text;
  }

  /// Whether evaluating it again may give another result.
  bool hasCall(NodeId expression) const {
    for (NodeId node : tree_.subtree(expression)) {
      const NodeInfo &info = declaration_.checked[node];
      if (info.callsFunction || (info.builtin && builtin(info.builtin).evaluate == nullptr))
        return true;
    }
    return false;
  }

  // Integer division

  /// An abstract integer turns into a float by itself, and any other only in a conversion.
  bool becomesFloat(NodeId division) {
    NodeId user = userOf(division);
    const NodeInfo &info = declaration_.checked[user];
    if (scalarKindOf(division) != TypeKind::AbstractInt)
      return tree_.kind(user) == NodeKind::Call && !info.builtin && !info.callsFunction &&
             source_.spelling(user).take_front(7) != "bitcast" && isFloat(scalarKindOf(user));
    switch (tree_.kind(user)) {
    case NodeKind::Assign:
      return isFloat(scalarKindOf(tree_.slots<2>(user)[0]));
    case NodeKind::Return:
      return isFloat(types_.kind(types_.scalarOf(declaration_.checked.interface.type)));
    case NodeKind::Call:
      // A texture's level or a user's parameter may be an integer, whatever the result is.
      return !info.callsFunction && (!info.builtin || takesOnlyFloats(builtin(info.builtin))) &&
             isFloat(scalarKindOf(user));
    case NodeKind::Binary:
      return isFloat(scalarKindOf(user));
    default:
      return isVariableOrValue(tree_.kind(user)) && isFloat(scalarKindOf(user));
    }
  }

  /// Whoever also takes the remainder, or the low bits, knows that the quotient is whole.
  bool isRemainderTaken(NodeId dividend) {
    if (!splitValues_) {
      splitValues_.emplace();
      for (NodeId node : tree_.allNodes())
        if (tree_.kind(node) == NodeKind::Binary &&
            (tree_[node].op == TokenKind::Percent || tree_[node].op == TokenKind::Amp))
          splitValues_->insert(canonical(tree_.slots<2>(node)[0]));
    }
    return splitValues_->contains(canonical(dividend));
  }

  /// As in `floor(f32(a / b))`, where the fraction is not wanted.
  bool isRoundedDown(NodeId division) {
    NodeId outer = userOf(userOf(division));
    if (!outer || tree_.kind(outer) != NodeKind::Call)
      return false;
    BuiltinId callee = declaration_.checked[outer].builtin;
    return callee && llvm::is_contained({"floor", "trunc"}, builtin(callee).name);
  }

  std::string asFloat(NodeId operand) const {
    if (tree_.kind(operand) == NodeKind::Literal)
      return format("{0}.0", integerValue(operand).value_or(0));
    return format("{0}({1})", types_.name(types_.withScalar(typeOf(operand), f32Type)),
                  source_.spelling(tree_.withoutParentheses(operand)));
  }

  void checkDivision(NodeId division) {
    if (!isInteger(scalarKindOf(division)) || !becomesFloat(division))
      return;
    auto [dividend, divisor] = tree_.slots<2>(division);
    std::optional<int64_t> top = integerValue(dividend);
    std::optional<int64_t> bottom = integerValue(divisor);
    bool isExact = top && bottom && (*bottom == -1 || *bottom == 0 || *top % *bottom == 0);
    if (isExact || isRemainderTaken(dividend) || isRoundedDown(division))
      return;

    std::string floats = format("{0} / {1}", asFloat(dividend), asFloat(divisor));
    Diagnostic &advice =
        add(DiagnosticKind::IntegerDivision, division,
            format("`{0}` divides integers, so the fraction is lost before it becomes a float",
                   show(division)),
            format("to keep the fraction, write `{0}`", excerpt(floats)));
    NodeId user = userOf(division);
    if (source_.spelling(user).contains("/*") || source_.spelling(user).contains("//"))
      return;
    advice.fix = {advice.span, floats};
    // A conversion that held only the division is then needless.
    if (tree_.kind(user) != NodeKind::Call || declaration_.checked[user].builtin ||
        tree_.children(user).size() != 2 ||
        typeOf(user) != types_.withScalar(typeOf(division), f32Type))
      return;
    bool isOperand = tree_.kind(userOf(user)) > NodeKind::Call;
    advice.fix = {analysis_.span(declaration_, user), isOperand ? "(" + floats + ")" : floats};
  }

  // Statements

  void checkSelfAssignment(NodeId assignment) {
    auto [target, value] = tree_.slots<2>(assignment);
    bool isSameShape = tree_[target].size == tree_[tree_.withoutParentheses(value)].size;
    if (tree_[assignment].op == TokenKind::Equal && isSameShape &&
        canonical(target) == canonical(value) && !hasCall(value))
      add(DiagnosticKind::SelfAssignment, target,
          format("`{0}` is assigned to itself, which changes nothing", show(target)),
          "was one side meant to name something else?");
  }

  std::optional<Ordering> orderingIn(NodeId condition) const {
    condition = tree_.withoutParentheses(condition);
    if (tree_.kind(condition) != NodeKind::Binary)
      return std::nullopt;
    auto [left, right] = tree_.slots<2>(condition);
    TokenKind op = tree_[condition].op;
    if (op == TokenKind::Less || op == TokenKind::LessEqual)
      return Ordering{left, right, op == TokenKind::Less};
    if (op == TokenKind::Greater || op == TokenKind::GreaterEqual)
      return Ordering{right, left, op == TokenKind::Greater};
    return std::nullopt;
  }

  /// A named constant that happens to be 0 is a setting, not a slip.
  std::optional<int64_t> literalValue(NodeId node) const {
    return tree_.kind(node) == NodeKind::Literal ? integerValue(node) : std::nullopt;
  }

  void checkBelowZero(NodeId condition) {
    std::optional<Ordering> test = orderingIn(condition);
    if (test && test->isStrict && literalValue(test->greater) == 0 &&
        isUnsigned(scalarKindOf(test->lesser)))
      add(DiagnosticKind::UnreachableBranch, condition,
          format("`{0}` is unsigned, so it is never below 0 and this block never runs",
                 show(test->lesser)),
          "an unsigned value wraps around; compare before subtracting, or use `i32`");
  }

  void checkBranch(NodeId statement) {
    NodeId condition = tree_.slots<3>(statement)[0];
    checkBelowZero(condition);
    // Each `if` looks down its own chain, whose length the parser limits.
    NodeId later = tree_.onlyChild(statement);
    if (!later || tree_.kind(later) != NodeKind::If || hasCall(condition) ||
        declaration_.checked[condition].value)
      return;
    std::string text = canonical(condition);
    for (; later && tree_.kind(later) == NodeKind::If; later = tree_.onlyChild(later)) {
      NodeId other = tree_.slots<3>(later)[0];
      if (hasCall(other))
        return;
      if (canonical(other) != text)
        continue;
      add(DiagnosticKind::UnreachableBranch, other,
          "this repeats an earlier condition, so its block never runs", "")
          .notes = {{analysis_.span(declaration_, condition), "it is first tested here"}};
      return;
    }
  }

  bool mayLeave(NodeId body) const {
    for (NodeId node : tree_.subtree(body))
      if (tree_.kind(node) == NodeKind::Break || tree_.kind(node) == NodeKind::Return)
        return true;
    return false;
  }

  /// What a side of a loop's condition is when that is first tested, if literals say so.
  std::optional<int64_t> startOf(NodeId side, NodeId initializer) const {
    bool isCounter = tree_.kind(side) == NodeKind::Identifier &&
                     declaration_.scopes.binding(side) == initializer;
    NodeId start = isCounter ? tree_.variable(initializer).initializer : side;
    return start ? literalValue(start) : std::nullopt;
  }

  void checkFirstTest(NodeId initializer, NodeId condition, Ordering test) {
    std::optional<int64_t> lesser = startOf(test.lesser, initializer);
    std::optional<int64_t> greater = startOf(test.greater, initializer);
    if (lesser && greater && *lesser > *greater)
      add(DiagnosticKind::UnreachableBranch, condition,
          "this is false from the start, so the loop's body never runs",
          "does the comparison point the right way?");
  }

  void checkLoop(NodeId initializer, NodeId condition, NodeId body) {
    std::optional<Ordering> test = condition ? orderingIn(condition) : std::nullopt;
    if (!test)
      return;
    if (!test->isStrict && literalValue(test->lesser) == 0 &&
        isUnsigned(scalarKindOf(test->greater)) && !mayLeave(body))
      add(DiagnosticKind::UnsignedLoop, condition,
          format("`{0}` is unsigned, so it is always at least 0 and this loop never ends",
                 show(test->greater)),
          "below 0 it wraps around to the largest value; count with an `i32`");
    else if (initializer && tree_.kind(initializer) == NodeKind::Var)
      checkFirstTest(initializer, condition, *test);
  }

  const Analysis &analysis_;
  const Declaration &declaration_;
  const Tree &tree_;
  TypeStore &types_;
  Source source_;
  std::vector<Diagnostic> &found_;
  // These two are made when they are first needed.
  std::vector<NodeId> parents_;
  std::optional<llvm::StringSet<>> splitValues_;
};

} // namespace

void findLikelyBugs(const Analysis &analysis, const Declaration &declaration, size_t most,
                    std::vector<Diagnostic> &found) {
  BugFinder finder(analysis, declaration, found);
  for (NodeId node : declaration.tree.allNodes())
    if (found.size() < most)
      finder.visit(node);
}

} // namespace wgsld

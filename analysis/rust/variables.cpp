// The value of a local variable. Only one that is `mut`, or is a `&mut`, can change.

#include "analysis/rust/evaluator.h"

namespace wgsld::rust {
namespace {

bool borrowsMutably(Node value) { return value.is("reference_expression") && hasMut(value); }

using llvm::StringRef;

/// The innermost of a chain of frames whose function holds a node.
const Frame *frameAround(Node node, const Frame *frame) {
  while (frame != nullptr && !frame->function.contains(node))
    frame = frame->outer;
  return frame;
}

bool isMutable(Node local) {
  Node owner = local.parent();
  return hasMut(owner) || hasMut(owner["type"]) || borrowsMutably(owner["value"]);
}

/// The standard library's methods of texts, lists and options that take `&self`.
bool onlyReads(StringRef method) {
  return llvm::is_contained({"as_str", "as_slice", "as_ref", "clone", "into", "into_iter",
                             "is_empty", "iter", "join", "len", "replace", "to_owned", "to_string",
                             "to_vec", "contains"},
                            method);
}

/// It may be a part of the left side, as in `(width, height) = size`.
bool isAssigned(Node place) {
  while (place.parent().is("tuple_expression", "array_expression", "struct_expression",
                           "field_initializer_list", "field_initializer",
                           "shorthand_field_initializer"))
    place = place.parent();
  return place.field() == "left" &&
         place.parent().is("assignment_expression", "compound_assignment_expr");
}

/// As in `if let Some(ref mut size) = place`.
bool isMatchedAsMutable(Node place) {
  Node owner = place.parent();
  Node patterns = owner[owner.is("match_expression") ? "body" : "pattern"];
  return place.field() == "value" && patterns.text().contains("ref mut");
}

/// All of the assignment or the call that a mention of a variable is changed by.
Node changeOf(Node use) { return callOn(use) ? callOn(use) : use.parent(); }

} // namespace

bool mayChange(Node use, bool isHandle) {
  Node whole = use;
  while (!callOn(whole) && whole == whole.parent().firstChild() &&
         whole.parent().is("field_expression", "index_expression", "unary_expression",
                           "parenthesized_expression"))
    whole = whole.parent();
  Node parent = whole.parent();
  if (isAssigned(whole) || isMatchedAsMutable(whole))
    return true;
  if (parent.is("reference_expression"))
    return hasMut(parent);
  if (isHandle)
    return false;
  // A `&mut` may be passed on as it is.
  return callOn(whole) ? !onlyReads(calledMethod(callOn(whole)).text())
                       : parent.is("token_tree") || (whole == use && parent.is("arguments"));
}

llvm::ArrayRef<Evaluator::LocalChange> Evaluator::changesOf(Node local) {
  auto [changes, isNew] = changesOfLocals_.try_emplace(local.key());
  if (!isNew)
    return changes->second;
  Node owner = local.parent();
  bool isOwned = hasMut(owner) && !local.is("self") && !hasMut(owner["type"]) &&
                 !borrowsMutably(owner["value"]);
  for (Node use : File::of(local).usesOf(local)) {
    spend(1);
    bool isMoved = isOwned && use.parent().is("arguments");
    if (!isMoved && mayChange(use, /*isHandle=*/false))
      changes->second.push_back({use, changeOf(use).span().end, mayChange(use, /*isHandle=*/true)});
  }
  return changes->second;
}

Value Evaluator::evaluateLocal(Node local, Term use) {
  Term name{local, frameAround(local, use.frame)};
  Value value = once(name, [&] { return boundValue(name); });
  if (!isMutable(local))
    return value;

  Node repetition = repetitionAround(use.node, local);
  for (const LocalChange &change : changesOf(local)) {
    if (!Step(*this))
      return {};
    if (!change.changesHandle && value.is<GpuObject, host::ShaderModule>())
      continue;
    Term mention = name.with(change.mention);
    if (change.end <= use.node.span().begin)
      value = once(mention, [&] { return afterChange(value, mention, local); });
    else if (repetition.contains(change.mention))
      value = typeOnly(value);
  }
  return value.is<Unknown>() && local.parent()["type"] ? Instance{local.parent()["type"]} : value;
}

/// Follows a text or a list that is built up, statement by statement.
Value Evaluator::afterChange(const Value &before, Term change, Node local) {
  Node whole = changeOf(change.node);
  Node statement = whole.parent();
  bool isCertain = statement.is("expression_statement") && !isConditional(statement) &&
                   statement.parent().contains(local);
  if (whole.is("assignment_expression") && change.node.field() == "left")
    return isCertain ? evaluate(change.with(whole["right"])) : typeOnly(before);

  StringRef method = calledMethod(whole).text();
  Term added = change.with(method.empty() ? whole["right"] : whole["arguments"].firstChild());
  if (before.is<Text>() &&
      (method == "push_str" || method == "push" || whole["operator"].is("+="))) {
    host::TextBuilder builder;
    builder.append(before.shared(), local.place());
    builder.append(isCertain ? evaluate(added).shared() : host::Value(), added.node.place());
    return Value::from(finish(std::move(builder)));
  }
  if (before.is<List>() && isCertain)
    return afterListChange(before, change.with(whole), added);
  // How many elements there are is not known, but what they are like is.
  if (method == "push" && before.is<List, Sample>())
    return sampleOf(typeOnly(evaluate(added)));
  return typeOnly(before);
}

/// For a change that surely happens, and whose first operand is `added`. A map is kept as a list
/// of pairs.
Value Evaluator::afterListChange(const Value &before, Term change, Term added) {
  StringRef method = calledMethod(change.node).text();
  Value element = evaluate(added);
  bool isOfMap = method == "insert" && element.is<Text>();
  if (method != "push" && !isOfMap)
    return typeOnly(before);
  std::vector<Value> elements = *before.as<List>()->elements;
  spend(elements.size());
  elements.push_back(isOfMap ? listOf({element, operand(change, 1)}, change.node["arguments"])
                             : element);
  return listOf(std::move(elements));
}

Value Evaluator::typeOnly(const Value &value) {
  if (value.is<Instance, Sample>())
    return value;
  if (const auto *list = value.as<List>(); list != nullptr && !list->literal.is("tuple_expression"))
    return list->elements->empty() ? Value() : sampleOf(typeOnly(list->elements->front()));
  Node declaration = declarationOf(value);
  return declaration ? Value(Instance{declaration}) : Value();
}

/// What a pattern, or a part of one, is matched with.
Value Evaluator::boundValue(Term pattern) {
  Value value = matchedValue(pattern);
  // The pattern of a struct tells the type, if nothing else does.
  return pattern.node.is("struct_pattern") && !value.is<Named>() ? Instance{pattern.node["type"]}
                                                                 : value;
}

/// Of a `let`. Where its value tells too little, its type may tell more.
Value Evaluator::initialValue(Term declaration) {
  Value value = isConditional(declaration.node) ? Value() : evaluate(declaration["value"]);
  Node type = declaration.node["type"];
  // What another crate's function gives may be of the crate's own type, as a default may.
  bool isUntyped = value.is<Unknown>() || (value.is<Sample>() && !layoutOf(value)) ||
                   (value.is<Named>() && !declarationOf(value) && layoutOf(type));
  return isUntyped && type ? Instance{type} : value;
}

Value Evaluator::matchedValue(Term pattern) {
  Step step(*this);
  Node node = pattern.node;
  Term parent = pattern.with(node.parent());
  if (!step)
    return {};
  if (parent.node.is("let_declaration", "let_condition"))
    return initialValue(parent);
  if (parent.node.is("parameter", "self_parameter"))
    return argumentFor(parent);
  if (parent.node.is("closure_parameters"))
    return argumentFor(pattern);
  if (parent.node.is("match_pattern"))
    return evaluate(pattern.with(parent.node.parent().parent().parent()["value"]));

  // It is a part of a larger pattern.
  if (parent.node.is("ref_pattern", "reference_pattern", "mut_pattern"))
    return boundValue(parent);
  if (llvm::is_contained({"Some", "Ok"}, lastNameOf(parent.node["type"])))
    return unwrap(boundValue(parent));
  if (parent.node.is("field_pattern"))
    return memberOf(boundValue(parent.with(parent.node.parent())), parent.node["name"].text())
        .value;
  if (parent.node.is("tuple_pattern", "slice_pattern")) {
    // `_` is no node, so only commas tell an element's position.
    StringRef earlier = parent.node.text().slice(1, node.span().begin - parent.node.span().begin);
    if (earlier.find_first_of("([{/.") == StringRef::npos)
      return memberOf(boundValue(parent), std::to_string(earlier.count(','))).value;
  }
  return {};
}

Value Evaluator::argumentFor(Term parameter) {
  Node function = parameter.node.function();
  if (const Frame *frame = parameter.frame; frame != nullptr && frame->function == function) {
    llvm::SmallVector<Node, 4> all = operandsOf(function["parameters"]);
    size_t index = llvm::find(all, parameter.node) - all.begin();
    bool areAllPlain = llvm::none_of(all, isConditional) && all.size() == frame->arguments.size();
    if (areAllPlain && index < all.size() && !frame->arguments[index].is<Unknown>())
      return frame->arguments[index];
  }
  Node type = parameter.node.is("self_parameter") ? function.parent().parent()["type"]
                                                  : parameter.node["type"];
  return type ? Value(Instance{type}) : Value();
}

} // namespace wgsld::rust

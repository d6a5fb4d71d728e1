// The value of a name, which is known only if nothing may change it.

#include "analysis/host/evaluator.h"

#include <cmath>

namespace wgsld::host {
namespace {

using llvm::StringRef;

/// The innermost of a chain of frames whose function holds a node.
const Frame *frameAround(Node node, const Frame *frame) {
  while (frame != nullptr && !frame->function.contains(node))
    frame = frame->outer;
  return frame;
}

/// The branch of an `if` that a statement is, or is directly in. Otherwise none.
Node branchAround(Node statement) {
  Node branch = statement.parent().is("statement_block") ? statement.parent() : statement;
  if (branch.parent().is("else_clause"))
    branch = branch.parent();
  return branch.parent().is("if_statement") ? branch : Node();
}

bool isConstantName(const Variable &variable) {
  return variable.name.parent().parent()["kind"].is("const");
}

/// `code` in `createShaderModule({ code })`. Otherwise none.
Node codeOf(Node call) {
  Node descriptor = createsModule(call) ? call["arguments"].firstChild() : Node();
  for (Node part : descriptor.children())
    if ((part.is("pair") ? part["key"] : part).text() == "code")
      return part.is("pair") ? part["value"] : part;
  return {};
}

/// Whether `lookup` is `cache.get(code)`, and the cache gets only the module that `write` is given
/// for that code. It then finds nothing, or a module like that one.
bool looksUpModule(Node lookup, Node write) {
  Node code = codeOf(assignedValue(write).unwrapped());
  if (methodOf(lookup) != "get" || !areOneVariable(lookup["arguments"].firstChild(), code))
    return false;
  const Variable *cache = lookup.script().variableOf(receiverOf(lookup));
  return cache != nullptr && llvm::all_of(cache->uses, [&](Node use) {
           Node access = use.parent();
           if (access["property"].text() != "set")
             return access.is("member_expression");
           llvm::SmallVector<Node> arguments = access.parent()["arguments"].children();
           return arguments.size() == 2 && areOneVariable(arguments[0], code) &&
                  areOneVariable(arguments[1], write);
         });
}

} // namespace

bool areOneVariable(Node first, Node second) {
  const Variable *variable = first ? first.script().variableOf(first) : nullptr;
  return variable != nullptr && second && second.script().variableOf(second) == variable;
}

Value Evaluator::evaluateName(Closure name) {
  if (const Variable *variable = name.node.script().variableOf(name.node))
    return evaluateVariable(*variable, name);
  if (name.node.text() == "Infinity" || name.node.text() == "NaN")
    return Number{name.node.text() == "NaN" ? NAN : INFINITY};
  return Global{name.node.text().str()};
}

Value Evaluator::evaluateVariable(const Variable &variable, Closure use) {
  Closure name{variable.name, frameAround(variable.name, use.frame)};
  llvm::SmallVector<Node> writes;
  if (!isConstantName(variable)) {
    llvm::copy_if(variable.uses, std::back_inserter(writes), isWritten);
    spend(variable.uses.size());
  }
  if (writes.empty())
    return once(name, [&] { return unlessChanged(declaredValue(name), variable.uses); });

  Node declarator = variable.name.parent();
  if (!declarator.is("variable_declarator"))
    return {};
  auto isStandIn = [last = writes.back()](Node value) {
    return value.is("null", "undefined") || looksUpModule(value, last);
  };
  if (declarator["value"] && !isStandIn(declarator["value"]))
    return withAppended(variable, writes, use);
  // Such a variable is declared early and set once. Only these values are of no use before that.
  llvm::erase_if(writes, [&](Node write) { return isStandIn(write.parent()["right"]); });
  if (writes.size() != 1 || !assignedValue(writes[0]))
    return {};
  Closure write{writes[0], isSetByFirstCaller(variable, writes[0])
                               ? name.frame
                               : frameAround(writes[0], use.frame)};
  Value value = once(write, [&] { return evaluate(write.with(assignedValue(write.node))); });
  return value.is<ShaderModule, GpuObject, Instance>() ? value : Value();
}

/// Whether a variable outlives the call that sets it, and later calls may leave it as it is. It
/// then need not come from the arguments of the call at hand.
bool Evaluator::isSetByFirstCaller(const Variable &variable, Node write) {
  return write.function() != variable.name.function() &&
         (!write.parent().is("assignment_expression") || !conditionsFor(write).empty());
}

/// Follows `text += …` where each runs at most once: in the block that declares the variable, or in
/// an `if` there.
Value Evaluator::withAppended(const Variable &variable, llvm::ArrayRef<Node> writes, Closure use) {
  Node declarator = variable.name.parent();
  Node block = declarator.parent().parent();
  if (use.node.function() != declarator.function())
    return {};
  for (Node write : writes) {
    Node statement = write.parent().parent();
    Node choice = branchAround(statement).parent();
    if (!write.parent()["operator"].is("+=") || !statement.is("expression_statement") ||
        (choice ? choice : statement).parent() != block || choice.contains(use.node))
      return {};
  }

  Value value = evaluate(use.with(declarator["value"]));
  // What is added to a text is gathered first, since each sum would copy all that came before.
  TextBuilder appended;
  for (Node write : writes) {
    Node added = write.parent()["right"];
    if (added.span().end > use.node.span().begin)
      continue;
    Value text = evaluate(use.with(added));
    if (Node branch = branchAround(write.parent().parent())) {
      Node condition = branch.parent()["condition"].unwrapped();
      bool isElse = branch.is("else_clause");
      std::optional<bool> truth = evaluate(use.with(condition)).truth();
      if (truth == isElse)
        continue;
      if (!truth && !value.is<Text>())
        return {};
      if (Value nothing = textOf({}); !truth)
        text = choiceOf(use.with(condition), isElse ? nothing : text, isElse ? text : nothing);
    }
    if (value.is<Text>())
      appended.append(text, added.place());
    else
      value = add(value, text, declarator, added);
  }
  return value.is<Text>() ? add(value, finish(std::move(appended)), declarator, declarator) : value;
}

/// What a name or pattern is first given.
Value Evaluator::declaredValue(Closure pattern) {
  Step step(*this);
  Node node = pattern.node;
  Closure parent = pattern.with(node.parent());
  if (!step)
    return {};
  if (parent.node.is("variable_declarator"))
    return evaluate(parent["value"]);
  if (parent.node.is("required_parameter", "optional_parameter"))
    return argumentFor(parent);
  if (parent.node.is("rest_pattern") && parent.node.parent().is("required_parameter"))
    return declaredValue(parent);
  if (node.field() == "parameter")
    return argumentFor(pattern);
  if (node.field() == "name" && !parent.node.is("import_specifier"))
    return evaluate({parent.node, frameAround(parent.node.parent(), pattern.frame)});
  if (parent.node.is("assignment_pattern", "object_assignment_pattern")) {
    Value given = declaredValue(parent);
    return given.is<Undefined>() && !given.as<Undefined>()->isNull ? evaluate(parent["right"])
                                                                   : given;
  }
  if (parent.node.is("object_pattern"))
    return property(declaredValue(parent), (node["left"] ? node["left"] : node).text());
  if (parent.node.is("pair_pattern")) {
    std::optional<std::string> key = keyOf(parent["key"]);
    return key ? property(declaredValue(parent.with(parent.node.parent())), *key) : Value();
  }
  if (parent.node.is("array_pattern")) {
    size_t before = node.span().begin - parent.node.span().begin;
    StringRef earlier = parent.node.text().take_front(before).drop_front();
    // Only commas tell of the elements that are skipped.
    return earlier.find_first_of("([{/") == StringRef::npos
               ? property(declaredValue(parent), std::to_string(earlier.count(',')))
               : Value();
  }
  return importedValue(node);
}

Value Evaluator::argumentFor(Closure parameter) {
  Node function = parameter.node.function();
  const Frame *frame = parameter.frame;
  Value given;
  if (frame != nullptr && frame->function == function) {
    llvm::SmallVector<Node> all = function["parameters"].children();
    llvm::erase_if(all, [](Node each) { return each["pattern"].is("this"); });
    size_t index = llvm::find(all, parameter.node) - all.begin();
    if (parameter.node["pattern"].is("rest_pattern"))
      return frame->hasSpread ? Value()
                              : listOf(llvm::ArrayRef(frame->arguments)
                                           .drop_front(std::min(index, frame->arguments.size())));
    if (index < frame->arguments.size())
      given = frame->arguments[index];
    else if (!frame->hasSpread)
      given = Undefined();
  }
  if (given.is<Undefined>() && !given.as<Undefined>()->isNull && parameter.node["value"])
    return evaluate(parameter["value"]);
  if (Node type = parameter.node["type"].firstChild();
      given.is<Unknown>() && type.is("type_identifier"))
    if (Value named = evaluate({type}); named.is<Class>())
      return Instance{named.as<Class>()->code};
  return given;
}

Value Evaluator::evaluateThis(Closure keyword) {
  Node owner = keyword.node;
  while (owner && !owner.is("public_field_definition", "class_static_block") &&
         (!owner.isFunction() || owner.is("arrow_function")) && Step(*this))
    owner = owner.parent();
  for (const Frame *frame = keyword.frame; frame != nullptr; frame = frame->outer) {
    if (frame->function != owner || frame->receiver.is<Unknown>())
      continue;
    const auto *instance = frame->receiver.as<Instance>();
    return instance != nullptr && owner["name"].text() == "constructor"
               ? Instance{instance->type, frame}
               : frame->receiver;
  }
  if (!owner.parent().is("class_body"))
    return {};
  Closure type{owner.parent().parent(), frameAround(owner.parent(), keyword.frame)};
  return owner.hasToken("static") ? Value(Class{type}) : Value(Instance{type});
}

} // namespace wgsld::host

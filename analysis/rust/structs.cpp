// Struct expressions, and the fields of structs.

#include "analysis/rust/evaluator.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;

StringRef nameOfInitializer(Node initializer) {
  if (initializer.is("shorthand_field_initializer"))
    return initializer.lastChild().text();
  return initializer["field"].text();
}

Node fieldDeclaration(Node structure, StringRef name) {
  for (Node field : structure["body"].children())
    if (field["name"].text() == name)
      return field;
  return {};
}

bool mayBeMadeByDerive(Node structure) {
  constexpr StringRef makers[] = {"Default", "Deserialize", "Reflect", "Zeroable"};
  return llvm::any_of(makers, [&](StringRef trait) { return derives(structure, trait); });
}

/// Of the first field of a struct such as `struct Cache(Arc<Inner>)`. Otherwise none.
Node wrappedType(Node structure) {
  Node body = structure["body"];
  return body.is("ordered_field_declaration_list") ? body["type"] : Node();
}

} // namespace

Value Evaluator::evaluateStruct(Term literal) {
  auto [item, foreign] = names_.ofType(literal.node["name"]);
  if (item.is("struct_item", "enum_variant"))
    return Named{"", item["name"].text(), item, literal};
  if (foreign.empty())
    return {};
  return Named{foreign.size() > 1 ? foreign.end()[-2] : "", foreign.back(), {}, literal};
}

Value Evaluator::evaluateField(Term access) {
  return memberOf(evaluate(access["value"]), access.node["field"].text()).value;
}

Evaluator::Member Evaluator::memberOf(const Value &holder, StringRef name) {
  Step step(*this);
  if (const auto *list = holder.as<List>()) {
    size_t index = 0;
    bool isElement = !name.getAsInteger(10, index) && index < list->elements->size();
    return {.value = isElement ? (*list->elements)[index] : Value()};
  }
  const auto *named = holder.as<Named>();
  if (named == nullptr || !step || (named->declaration && !named->written.node["body"]))
    return {.value = step ? fieldOfAny(declarationOf(holder), name) : Value()};
  if (!named->declaration && named->name == "default")
    return {.isDefault = true};

  Term literal = named->written;
  for (Node initializer : literal.node["body"].children()) {
    spend(1);
    if (initializer.is("base_field_initializer")) {
      Member inherited = memberOf(evaluate(literal.with(initializer.firstChild())), name);
      // The default of the crate's own struct may be anything.
      return named->declaration && inherited.isDefault ? Member() : inherited;
    }
    if (nameOfInitializer(initializer) != name)
      continue;
    Term written = literal.with(initializer.lastChild());
    Value value = isConditional(initializer)
                      ? Value()
                      : once(literal.with(initializer), [&] { return evaluate(written); });
    if (Node type = fieldDeclaration(named->declaration, name)["type"]; value.is<Unknown>() && type)
      value = Instance{type};
    return {initializer, std::move(value)};
  }
  return {};
}

/// A field of any value of a struct is known if the struct is made in only one place, and nothing
/// in its file changes the field. Other files could change one that they see, though they seldom
/// replace an object of wgpu's.
Value Evaluator::fieldOfAny(Node declaration, StringRef name) {
  Node field = fieldDeclaration(declaration, name);
  if (!field)
    return name == "0" && wrappedType(declaration) ? Value(Instance{wrappedType(declaration)})
                                                   : Value();
  return once({field}, [&]() -> Value {
    Instance any{field["type"]};
    const File &file = File::of(declaration);
    spend(file.structLiterals().size() + file.wordsNamed(name).size());
    llvm::SmallVector<Node, 1> literals;
    for (Node literal : file.structLiterals())
      if (llvm::is_contained({StringRef("Self"), declaration["name"].text()},
                             lastNameOf(literal["name"])) &&
          names_.ofType(literal["name"]).item == declaration)
        literals.push_back(literal);
    if (literals.size() != 1 || mayBeMadeByDerive(declaration))
      return any;

    Value value = memberOf(evaluateStruct({literals.front()}), name).value;
    value.argument = {};
    bool isHandle = value.is<GpuObject, host::ShaderModule>();
    bool isChanged = llvm::any_of(file.wordsNamed(name), [&](Node word) {
      if (word.parent().is("field_pattern"))
        return word.function()["parameters"].text().contains("mut");
      return word.parent().is("field_expression") && word.field() == "field" &&
             !word.parent().parent().is("arguments") && mayChange(word.parent(), isHandle);
    });
    bool isOpen = field.firstChild().is("visibility_modifier") || file.hasChildFiles();
    return isChanged || (isOpen && !isHandle) ? Value(any) : value;
  });
}

Node Evaluator::declarationOf(const Value &value) {
  if (const auto *instance = value.as<Instance>())
    return declarationOfType(instance->type);
  Node declaration = value.is<Named>() ? value.as<Named>()->declaration : Node();
  return declaration.is("enum_variant") ? declaration.parent().parent() : declaration;
}

Node Evaluator::declarationOfType(Node type) {
  while (type.is("reference_type") ||
         (type.is("generic_type") && llvm::is_contained({"Arc", "Box", "Rc"}, lastNameOf(type))))
    type = type.is("reference_type") ? type["type"] : type["type_arguments"].firstChild();
  Node item = type.is("struct_item", "enum_item") ? type : names_.ofType(type).item;
  return item.is("struct_item", "enum_item") ? item : Node();
}

} // namespace wgsld::rust

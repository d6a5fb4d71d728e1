// `var`, `let`, `const` and `override`, at module scope and in functions.

#include "analysis/check/attributes.h"

namespace wgsld {
namespace {

/// What all four kinds of declaration have in common.
struct Declared {
  NodeId node;
  VariableSyntax syntax;
  NodeId name;
  bool isModuleScope = false;
  TypeId type = errorType;
  std::optional<Operand> initializer;

  /// Where to complain of the type.
  NodeId typeNode() const { return syntax.type ? syntax.type : syntax.initializer; }
};

/// Gives an initializer the type that a variable without one gets.
void inferType(Checker &checker, Operand &initializer) {
  Operand abstract = initializer;
  size_t earlier = checker.result.findings.size();
  concretize(checker, initializer);
  if (checker.result.findings.size() == earlier || !checker.nagaHas(Difference::WidenedDefault))
    return;
  TypeStore &types = checker.types;
  if (types.kind(types.scalarOf(abstract.type)) != TypeKind::AbstractInt ||
      types.kind(abstract.type) > TypeKind::Vector)
    return;
  checker.excuseSince(earlier, Difference::WidenedDefault);
  bool isUnsigned = llvm::all_of(checker.constants.lanes(abstract.value), [](Number lane) {
    return isInRange(TypeKind::U32, lane.asReal());
  });
  initializer = abstract;
  materialize(checker, initializer,
              types.withScalar(abstract.type, isUnsigned ? u32Type : f32Type));
}

Declared checkTypeAndInitializer(Checker &checker, NodeId node) {
  const Tree &tree = checker.tree;
  Declared declared{node, tree.variable(node), checker.nameOrWhole(node), node == tree.root};
  const VariableSyntax &syntax = declared.syntax;
  if (syntax.type)
    declared.type = checkType(checker, syntax.type);
  Operand initializer = syntax.initializer ? checkValue(checker, syntax.initializer) : Operand();
  bool needsInitializer = tree.kind(node) == NodeKind::Const || tree.kind(node) == NodeKind::Let;
  // A damaged initializer may be only the start of what was meant.
  if (tree[node].damaged || (tree.kind(node) == NodeKind::Let && declared.isModuleScope))
    return declared;

  if (!syntax.initializer) {
    if (needsInitializer) {
      checker
          .report(DiagnosticKind::IncompleteDeclaration, declared.name,
                  "`{0}` needs an initializer", declared.name)
          .advise("only a `var` or an `override` can do without one");
      declared.type = errorType; // The slip may be the keyword.
    } else if (!syntax.type) {
      checker.report(DiagnosticKind::IncompleteDeclaration, declared.name,
                     "`{0}` needs a type or an initializer", declared.name);
    }
    return declared;
  }
  if (syntax.type) {
    convert(checker, initializer, declared.type,
            [&] { return checker.say("the initializer of `{0}`", declared.name); });
  } else {
    if (tree.kind(node) != NodeKind::Const)
      inferType(checker, initializer);
    declared.type = initializer.type;
  }
  declared.initializer = initializer;
  return declared;
}

void checkConst(Checker &checker, const Declared &declared) {
  NodeInfo &info = checker.info(declared.node);
  if (declared.initializer)
    checkAttributes(checker, declared.syntax.attributes, {}, "a `const`");
  bool isConst =
      !declared.initializer ||
      requireConst(checker, *declared.initializer,
                   {DiagnosticKind::OverrideInConst, "initialize a `const`",
                    declared.isModuleScope ? "make this an `override` too" : "make this a `let`"});
  if (isConst ? !requireConstructible(checker, declared.typeNode(), declared.type, "in a `const`")
              : !checker.types[declared.type].isConstructible())
    return;
  info.type = declared.type;
  if (isConst && declared.initializer)
    info.value = declared.initializer->value;
}

void checkLet(Checker &checker, const Declared &declared) {
  NodeInfo &info = checker.info(declared.node);
  const Type &type = checker.types[declared.type];
  if (type.is(TypeKind::Pointer) || type.isHandle() ||
      requireConstructible(checker, declared.typeNode(), declared.type, "in a `let`"))
    info.type = declared.type;
  if (!declared.initializer)
    return;
  info.cause = declared.initializer->cause;
  if (type.is(TypeKind::Pointer)) {
    const NodeInfo &pointer = checker.info(declared.syntax.initializer);
    info.root = pointer.root;
    info.isPartial = pointer.isPartial;
  }
}

void checkOverride(Checker &checker, const Declared &declared) {
  NodeInfo &info = checker.info(declared.node);
  checker.result.role.overrideId =
      checkAttributes(checker, declared.syntax.attributes, {AttributeKind::Id}, "an override").id;
  if (declared.initializer &&
      requireConstOrOverride(checker, *declared.initializer, "be the default of an override")) {
    info.value = declared.initializer->value;
    info.cause = declared.initializer->cause;
  }
  const Type &type = checker.types[declared.type];
  if (isScalar(type.kind))
    info.type = declared.type;
  else if (!type.has(Trait::Error))
    checker
        .report(DiagnosticKind::OverrideType, declared.typeNode(),
                "an override is a scalar, so `{0}` cannot be `{1}`", declared.name, declared.type)
        .advise(type.is(TypeKind::Array)
                    ? "index a `const` table with an override, or use a uniform buffer"
                    : "use one override for each component, or a uniform buffer");
}

std::optional<AddressSpace> checkAddressSpace(Checker &checker, const Declared &declared,
                                              const NodeList &arguments) {
  if (arguments.empty()) {
    if (!declared.isModuleScope)
      return AddressSpace::Function;
    if (checker.types[declared.type].isHandle())
      return AddressSpace::Handle;
    if (declared.type != errorType)
      checker
          .report(DiagnosticKind::AddressSpace, declared.name,
                  "`{0}` is at module scope, so it needs an address space", declared.name)
          .advise(declared.syntax.attributes ? "write `var<uniform>` or `var<storage>`"
                                             : "write `var<private>` or `var<workgroup>`");
    return std::nullopt;
  }
  if (arguments.size() > 2)
    checker.report(DiagnosticKind::TemplateArguments, arguments[2],
                   "`var` takes only an address space and an access mode");
  std::optional<uint32_t> index =
      checkEnumerant(checker, arguments[0], Predeclared::Kind::AddressSpace);
  if (!index)
    return std::nullopt;
  auto space = static_cast<AddressSpace>(*index);
  if (declared.isModuleScope == (space != AddressSpace::Function))
    return space;
  checker
      .report(DiagnosticKind::AddressSpace, arguments[0], "a `{0}` variable cannot be declared {1}",
              nameOf(space), declared.isModuleScope ? "at module scope" : "in a function")
      .advise(declared.isModuleScope
                  ? Remedy{"use `private`", Fix(checker.tree.span(arguments[0]), "private")}
                  : Remedy{"move it to module scope"});
  return std::nullopt;
}

void checkBinding(Checker &checker, const Declared &declared, const Attributes &attributes,
                  AddressSpace space) {
  NodeId group = attributes.node(AttributeKind::Group);
  NodeId binding = attributes.node(AttributeKind::Binding);
  bool isResource = space == AddressSpace::Uniform || space == AddressSpace::Storage ||
                    space == AddressSpace::Handle;
  if (!isResource && (group || binding))
    checker.report(
        DiagnosticKind::AttributePlacement, declared.name,
        "`{0}` is in `{1}`, which the host does not bind, so it takes no `@group` or `@binding`",
        declared.name, nameOf(space));
  else if (attributes.group && attributes.binding)
    checker.result.role.binding = {*attributes.group, *attributes.binding};
  else if (isResource && !attributes.io.isFaulty &&
           !checker.environment.conventions.bindsAutomatically)
    checker.report(DiagnosticKind::MissingBinding, declared.name,
                   "`{0}` is a resource, so it needs {1}", declared.name,
                   group     ? "`@binding`"
                   : binding ? "`@group`"
                             : "`@group` and `@binding`");
}

bool checkStoredType(Checker &checker, const Declared &declared, AddressSpace space,
                     Access access) {
  if (space == AddressSpace::Handle)
    return true;
  if (declared.type == errorType ||
      !checkStorable(checker, declared.typeNode(), declared.type, space, access))
    return false;
  if (space == AddressSpace::Storage ||
      checker.types.kind(declared.type) == TypeKind::BindingArray ||
      !checker.types[declared.type].has(Trait::RuntimeSized))
    return true;
  checker
      .report(DiagnosticKind::AddressSpace, declared.typeNode(),
              "`{0}` has no fixed size, so it cannot be a `{1}` variable", declared.type,
              nameOf(space))
      .advise("give it a size, or use `storage`");
  return false;
}

void checkVar(Checker &checker, const Declared &declared) {
  Attributes attributes = checkAttributes(checker, declared.syntax.attributes,
                                          {AttributeKind::Group, AttributeKind::Binding,
                                           AttributeKind::Coherent, AttributeKind::Volatile},
                                          "a `var`");
  NodeList arguments = checker.tree.children(declared.syntax.templateArguments);
  std::optional<AddressSpace> space = checkAddressSpace(checker, declared, arguments);
  if (!space)
    return;
  std::optional<Access> access =
      checkAccessMode(checker, arguments.size() > 1 ? arguments[1] : NodeId(), *space);
  if (!access || !checkStoredType(checker, declared, *space, *access))
    return;

  size_t earlier = checker.result.findings.size();
  checkBinding(checker, declared, attributes, *space);
  if (declared.initializer && space > AddressSpace::Private)
    checker.report(DiagnosticKind::AddressSpace, declared.syntax.initializer,
                   "only `private` and `function` variables can have an initializer");
  else if (declared.initializer && declared.isModuleScope)
    requireConstOrOverride(checker, *declared.initializer, "initialize a module-scope variable");
  // After those errors the address space itself is in doubt.
  if (checker.result.findings.size() > earlier && space != AddressSpace::Handle)
    return;

  NodeInfo &info = checker.info(declared.node);
  info.type = checker.types.reference(*space, declared.type, *access);
  info.root = declared.node;
  if (declared.syntax.type)
    info.cause = checker.info(declared.syntax.type).cause;
}

/// Whether this kind of declaration may stand where it does.
bool checkPlace(Checker &checker, NodeId node) {
  NodeKind kind = checker.tree.kind(node);
  if (kind == NodeKind::Let && node == checker.tree.root)
    checker
        .report(DiagnosticKind::FunctionScopeOnly, checker.keyword(node),
                "`let` cannot be used at module scope")
        .advise("use `const` for a value fixed in the shader, or `override` for one that the "
                "pipeline sets");
  else if (kind == NodeKind::Override && node != checker.tree.root)
    checker
        .report(DiagnosticKind::ModuleScopeOnly, checker.keyword(node),
                "an override cannot be declared inside a function")
        .advise("move it to module scope, where the pipeline can set it, or use `const` or `let`");
  else
    return true;
  return false;
}

} // namespace

void checkVariableOrValue(Checker &checker, NodeId declaration) {
  Declared declared = checkTypeAndInitializer(checker, declaration);
  NodeKind kind = checker.tree.kind(declaration);
  Entity entity = Entity::Broken;
  if (!checkPlace(checker, declaration)) {
    // Which keyword was meant is unknown.
  } else if (kind == NodeKind::Let) {
    checkLet(checker, declared);
  } else if (kind == NodeKind::Const) {
    entity = Entity::Const;
    checkConst(checker, declared);
  } else if (kind == NodeKind::Override) {
    entity = Entity::Override;
    checkOverride(checker, declared);
  } else {
    entity = Entity::Var;
    checkVar(checker, declared);
  }
  if (!declared.isModuleScope)
    return;
  const NodeInfo &info = checker.info(declaration);
  checker.result.interface = {
      .entity = entity,
      .type = info.type,
      .value = entity == Entity::Const ? info.value : ConstantId(),
      .sizingOverride = entity == Entity::Var ? overrideBehind(checker, info.cause) : Symbol()};
}

} // namespace wgsld

#include "analysis/ide/completion_site.h"

#include "analysis/base/differences.h"
#include "analysis/check/attribute_kind.h"
#include "analysis/ide/open_call.h"

#include "llvm/ADT/Sequence.h"

namespace wgsld {
namespace {

using enum TokenKind;

template <typename Enum>
CompletionSite anyOf(llvm::ArrayRef<Enum> values, SiteKind kind = SiteKind::Term) {
  CompletionSite site{kind};
  for (Enum value : values)
    site.choices.push_back(termOf(value));
  return site;
}

template <typename Enum>
CompletionSite anyOf() {
  return {.kind = SiteKind::Term, .choices = terms<Enum>()};
}

CompletionSite expression(Stage latest) { return {SiteKind::Expression, latest}; }

class SiteFinder {
public:
  explicit SiteFinder(const Cursor &cursor)
      : cursor_(cursor), head_(cursor.kindAt(cursor.skipAttributes(cursor.statement))),
        owner_(cursor.kindAt(cursor.skipAttributes(
            cursor.brackets.empty() ? cursor.statement : cursor.brackets.front().statement))) {}

  CompletionSite find() const {
    if (cursor_.isInComment || cursor_.isInNumber)
      return {};
    if (cursor_.previous() == Dot)
      return {SiteKind::Member};
    if (cursor_.previous() == At)
      return accepted(attributeName(), WordKind::Attribute);
    if (head_ == Enable || head_ == Requires)
      return endsOperand()     ? CompletionSite()
             : head_ == Enable ? extension()
                               : accepted(anyOf<LanguageExtension>(), WordKind::Requires);
    for (const OpenBracket &bracket : llvm::reverse(cursor_.brackets)) {
      if (cursor_.kindAt(bracket.token) == LeftBrace)
        break;
      if (std::optional<CompletionSite> site = within(bracket))
        return endsOperand() ? CompletionSite() : *site;
    }
    return isInParts() ? inParts() : inStatement();
  }

private:
  bool isModuleScope() const {
    return llvm::none_of(cursor_.brackets, [&](const OpenBracket &bracket) {
      return cursor_.kindAt(bracket.token) == LeftBrace;
    });
  }
  bool isInMembers() const { return owner_ == Struct && !cursor_.brackets.empty(); }
  bool isInParameters() const {
    return !cursor_.brackets.empty() && cursor_.kindAt(cursor_.brackets.front().token - 2) == Fn;
  }
  bool isInParts() const { return isInMembers() || isInParameters(); }

  bool endsOperand() const {
    return llvm::is_contained(
        {Identifier, IntLiteral, FloatLiteral, True, False, RightParen, RightBracket, PlusPlus},
        cursor_.previous());
  }

  bool statementHas(TokenKind kind) const {
    return llvm::any_of(llvm::drop_begin(cursor_.tokens, cursor_.statement),
                        [&](const Token &token) { return token.kind == kind; });
  }

  CompletionSite attributeName() const {
    using enum AttributeKind;
    if (isInMembers())
      return anyOf<AttributeKind>(
          {Location, Builtin, Interpolate, Align, Size, Invariant, BlendSrc}, SiteKind::Attribute);
    if (isInParameters() || (isModuleScope() && head_ == Fn))
      return anyOf<AttributeKind>({Builtin, Location, Interpolate, Invariant, PerPrimitive},
                                  SiteKind::Attribute);
    if (!isModuleScope())
      return anyOf<AttributeKind>(AttributeKind::Diagnostic, SiteKind::Attribute);
    return anyOf<AttributeKind>({Group, Binding, Compute, WorkgroupSize, Vertex, Fragment, Id,
                                 MustUse, SubgroupSize, AttributeKind::Diagnostic, Task, Mesh,
                                 Payload, RayGeneration, AnyHit, ClosestHit, Miss, IncomingPayload},
                                SiteKind::Attribute);
  }

  /// Leaves out the words that the target rejects.
  CompletionSite accepted(CompletionSite site, WordKind kind) const {
    std::erase_if(site.choices, [&](const Term &term) {
      return !isAccepted(kind, term.name, cursor_.analysis.environment().conventions);
    });
    return site;
  }

  CompletionSite extension() const {
    CompletionSite site = anyOf<Extension>();
    llvm::append_range(site.choices, terms<WgpuExtension>());
    return accepted(std::move(site), WordKind::Enable);
  }

  /// A struct may serve any stage, in either direction.
  CompletionSite builtinValue() const {
    std::optional<ShaderStage> stage;
    for (size_t token = cursor_.statement; head_ == Fn && token < cursor_.tokens.size(); ++token)
      if (cursor_.kindAt(token) == At && !stage)
        stage = findTerm<ShaderStage>(cursor_.textAt(token + 1));
    ShaderStages stages = stage ? ShaderStages{*stage} : allStages;

    CompletionSite site{SiteKind::Term};
    for (auto [index, term] : llvm::enumerate(terms<BuiltinValue>())) {
      const BuiltinValueRules &rules = rulesOf(static_cast<BuiltinValue>(index));
      if (head_ != Fn || (isInParameters() ? rules.inputOf : rules.outputOf).intersects(stages))
        site.choices.push_back(term);
    }
    return accepted(std::move(site), WordKind::BuiltinValue);
  }

  CompletionSite attributeArgument(llvm::StringRef name, uint32_t argument) const {
    switch (findTerm<AttributeKind>(name).value_or(AttributeKind::Location)) {
    case AttributeKind::Builtin:
      return argument == 0 ? builtinValue() : anyOf<DepthMode>();
    case AttributeKind::Interpolate:
      return argument == 0 ? accepted(anyOf<Interpolation>(), WordKind::Interpolation)
                           : anyOf<Sampling>();
    case AttributeKind::WorkgroupSize:
    case AttributeKind::SubgroupSize:
      return expression(Stage::Override);
    default:
      return expression(Stage::Const);
    }
  }

  CompletionSite addressSpace(bool isOfVariable) const {
    using enum AddressSpace;
    if (!isOfVariable)
      return anyOf<AddressSpace>({Function, Private, Workgroup, Uniform, Storage, Immediate});
    return isModuleScope() ? anyOf<AddressSpace>({Uniform, Storage, Private, Workgroup, Immediate})
                           : anyOf<AddressSpace>(Function);
  }

  /// Only `workgroup` memory may be sized by an override, and an alias may be meant for that.
  CompletionSite arraySize() const {
    bool isWorkgroup =
        llvm::any_of(llvm::seq(cursor_.statement, cursor_.tokens.size()), [&](size_t token) {
          return cursor_.textAt(token) == nameOf(AddressSpace::Workgroup);
        });
    return expression(isWorkgroup || head_ == Alias ? Stage::Override : Stage::Const);
  }

  CompletionSite templateArgument(size_t owner, uint32_t argument) const {
    llvm::StringRef name = cursor_.textAt(owner);
    CompletionSite bufferAccess = anyOf<Access>({Access::Read, Access::ReadWrite});
    if (name == "var")
      return argument == 0 ? addressSpace(true) : bufferAccess;
    if (name == "ptr" && argument != 1)
      return argument == 0 ? addressSpace(false) : bufferAccess;
    if (std::optional<TextureKind> texture = findTerm<TextureKind>(name);
        texture && isStorage(*texture))
      return argument == 0 ? anyOf<TexelFormat>() : anyOf<Access>();
    return name == "buffer" || (name == "array" && argument == 1) ? arraySize()
                                                                  : CompletionSite{SiteKind::Type};
  }

  bool needsConstArgument(const OpenBracket &bracket) const {
    std::optional<OpenCall> call = callOpenedBy(cursor_, bracket);
    if (!call || call->builtinFunction() == nullptr)
      return false;
    auto viable =
        viableOverloads(cursor_.analysis, *call->builtinFunction(),
                        llvm::ArrayRef(call->arguments).take_front(call->active), call->active + 1);
    return !viable.empty() && llvm::all_of(viable, [&](const Signature *signature) {
      return signature->parameters[call->active].mustBeConst;
    });
  }

  /// None if the bracket leaves the matter to what is around it.
  std::optional<CompletionSite> within(const OpenBracket &bracket) const {
    size_t owner = bracket.token - 1;
    if (cursor_.kindAt(bracket.token) == Less)
      return templateArgument(owner, bracket.argument);
    if (cursor_.kindAt(owner) == TokenKind::DiagnosticWord)
      return bracket.argument == 0 ? anyOf<FilterLevel>() : anyOf<FilterRule>();
    if (cursor_.kindAt(owner - 1) == At)
      return attributeArgument(cursor_.textAt(owner), bracket.argument);
    if (needsConstArgument(bracket))
      return expression(Stage::Const);
    return std::nullopt;
  }

  CompletionSite inParts() const {
    return {cursor_.previous() == Colon ? SiteKind::Type : SiteKind::Nothing};
  }

  CompletionSite statementStart() const {
    if (isModuleScope())
      return {SiteKind::ModuleScope};
    const OpenBracket &block = cursor_.brackets.back();
    bool isCondition = cursor_.kindAt(block.token) != LeftBrace && cursor_.previous() == Semicolon;
    if (isCondition)
      return expression(Stage::Runtime);
    return {cursor_.kindAt(cursor_.skipAttributes(block.statement)) == Switch
                ? SiteKind::SwitchCase
                : SiteKind::Statement};
  }

  /// Whether the statement before has only its `;` missing.
  bool followsUnfinishedLine() const {
    llvm::StringRef gap =
        cursor_.analysis.text().slice(cursor_.tokens.back().span.end, cursor_.word.begin);
    return endsOperand() && gap.find_first_of("\r\n") != llvm::StringRef::npos &&
           (cursor_.brackets.empty() || cursor_.kindAt(cursor_.brackets.back().token) == LeftBrace);
  }

  CompletionSite inStatement() const {
    if (head_ == EndOfText || followsUnfinishedLine())
      return statementStart();
    if (head_ == Fn) {
      auto arrow = llvm::find_if(llvm::drop_begin(cursor_.tokens, cursor_.statement),
                                 [](const Token &token) { return token.kind == Arrow; });
      size_t result = arrow - cursor_.tokens.begin() + 1;
      return {arrow != cursor_.tokens.end() &&
                      cursor_.skipAttributes(result) == cursor_.tokens.size()
                  ? SiteKind::Type
                  : SiteKind::Nothing};
    }
    if (endsOperand() || llvm::is_contained({Struct, Else, Loop, For, Default}, cursor_.previous()))
      return {};
    bool isDeclaration = llvm::is_contained({Var, Let, Const, Override, Alias}, head_);
    if (isDeclaration && cursor_.previous() == (head_ == Alias ? Equal : Colon))
      return {SiteKind::Type};
    if (isDeclaration && !statementHas(Equal) && !statementHas(GreaterEqual))
      return {};
    if (head_ == Const || head_ == ConstAssert || head_ == Case)
      return expression(Stage::Const);
    return expression(isModuleScope() ? Stage::Override : Stage::Runtime);
  }

  const Cursor &cursor_;
  /// The first token after any attributes: of the statement, and of the module-scope declaration.
  TokenKind head_;
  TokenKind owner_;
};

} // namespace

CompletionSite siteAt(const Cursor &cursor) { return SiteFinder(cursor).find(); }

} // namespace wgsld

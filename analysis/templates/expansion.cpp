#include "analysis/templates/expansion.h"

#include "analysis/base/limits.h"
#include "analysis/base/wording.h"
#include "analysis/templates/condition_parser.h"
#include "analysis/templates/guarded_text.h"
#include "analysis/templates/includes.h"

#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <set>

namespace wgsld::templates {
namespace {

using imports::Branch;
using imports::ConditionStep;
using llvm::StringRef;
using Condition = std::vector<ConditionStep>;

constexpr size_t deepestInclude = 64;
constexpr size_t mostIncludes = 10'000;
constexpr size_t deepestMacro = 8;

bool isMacroByte(char byte) { return llvm::isAlnum(byte) || byte == '_' || !llvm::isASCII(byte); }

StringRef textOf(const TextView &view, Span span) {
  return view.text().slice(span.begin, span.end);
}

StringRef writtenText(Sources &sources, SourceSpan place) {
  return sources.hold(place.file)->text().slice(place.span.begin, place.span.end);
}

/// Makes a test that reads the same to the user, but is another for each number.
std::string setApart(StringRef test, size_t number) {
  std::string distinct = test.str();
  for (; number > 0; number /= 2)
    distinct += number % 2 == 0 ? ' ' : '\t';
  return distinct;
}

class Expansion {
public:
  Expansion(const Expander &expander, const Choices &choices)
      : expander_(expander), choices_(choices), flags_(expander.setup.flags) {
    if (expander.mode != ScanMode::Plain)
      for (const auto &[name, value] : expander.setup.macros)
        macros_[name] = value;
  }

  ShaderText run(const TextView &written) && {
    // The files that the text is made of count as pasted.
    for (const Segment &segment : written.segments())
      if (segment.isVerbatim() && segment.source.span.begin == 0)
        pasted_.emplace(segment.source.file, Branch::none);
    expand(written);
    if (view_.segments().empty())
      view_.appendDerived("", written.segments().front().source);
    result_.view = branches_.empty()
                       ? std::move(view_)
                       : withGuards(view_, branches_, /*hidesChoices=*/!choices_.empty());
    return std::move(result_);
  }

private:
  /// An `#if` whose `#endif` has not come yet.
  struct OpenChain {
    SourceSpan opener;
    /// No later branch can be taken.
    bool isSettled = false;
    bool isSkipping = false;
    /// Its last branch that is undecided.
    uint32_t branch = Branch::none;
  };

  bool isSkipping() const { return !chains_.empty() && chains_.back().isSkipping; }
  uint32_t viewSize() const { return view_.text().size(); }

  void report(DiagnosticKind kind, SourceSpan place, std::string message, std::string help = "") {
    if (result_.problems.size() < limits::diagnostics)
      result_.problems.push_back(
          {.kind = kind, .place = place, .message = std::move(message), .help = std::move(help)});
  }

  void expand(const TextView &text) {
    size_t outerChains = chains_.size();
    std::vector<Markup> all = scanMarkup(text.text(), expander_.mode);
    uint32_t copied = 0;
    for (const Markup &markup : all) {
      copy(text, {copied, markup.span.begin});
      copied = markup.span.end;
      const Markup *next = &markup == &all.back() ? nullptr : &markup + 1;
      if (!followCondition(text, markup, next, outerChains) && !isSkipping())
        apply(text, markup);
    }
    copy(text, {copied, static_cast<uint32_t>(text.text().size())});
    while (chains_.size() > outerChains) {
      reportUnmatched(chains_.back().opener, "this condition is never closed");
      closeBranch();
      chains_.pop_back();
    }
  }

  // Text and macros

  void copy(const TextView &text, Span span) {
    if (isSkipping()) {
      view_.appendRuledOut(text, span);
      dim(text, span);
      return;
    }
    braceDepth_ += static_cast<int>(textOf(text, span).count('{')) -
                   static_cast<int>(textOf(text, span).count('}'));
    for (StringRef rest = textOf(text, span);
         !macros_.empty() && !(rest = rest.drop_until(isMacroByte)).empty();) {
      StringRef word = rest.take_while(isMacroByte);
      rest = rest.substr(word.size());
      if (!macros_.contains(word))
        continue;
      auto end = static_cast<uint32_t>(span.end - rest.size());
      Span use{static_cast<uint32_t>(end - word.size()), end};
      view_.append(text, Span{span.begin, use.begin});
      appendMacro(word, text.toSource(use));
      span.begin = end;
    }
    view_.append(text, span);
  }

  void dim(const TextView &text, Span span) {
    StringRef code = textOf(text, span).trim();
    auto begin = static_cast<uint32_t>(code.begin() - text.text().begin());
    if (!code.empty() && choices_.empty() && result_.problems.size() < limits::diagnostics)
      result_.problems.push_back(
          {DiagnosticKind::InactiveCode, Severity::Hint,
           text.toSource(Span{begin, static_cast<uint32_t>(begin + code.size())}),
           "the flags leave this out"});
  }

  void appendMacro(StringRef name, SourceSpan use) {
    const std::optional<std::string> &value = macros_[name];
    if (!value || replacing_.size() == deepestMacro || viewSize() > SourceFile::maxSize ||
        view_.segments().size() > limits::declarations) {
      view_.appendHole(use, Cause::Placeholder);
      return;
    }
    replacing_.push_back(name);
    for (StringRef rest = *value; !rest.empty();) {
      StringRef part =
          isMacroByte(rest.front()) ? rest.take_while(isMacroByte) : rest.take_until(isMacroByte);
      rest = rest.substr(part.size());
      if (macros_.contains(part) && !llvm::is_contained(replacing_, part))
        appendMacro(part, use);
      else
        view_.appendDerived(part, use);
    }
    replacing_.pop_back();
  }

  void define(StringRef definition, bool isDefined) {
    StringRef name = definition.take_while(isMacroByte);
    bool hasParameters = definition.substr(name.size()).starts_with("(");
    StringRef value = definition.substr(name.size()).trim();
    bool isSure = currentBranch_ == Branch::none;

    flags_.erase(name.str());
    std::optional<imports::Flag> flag = isDefined ? imports::parseFlag(value) : imports::Flag{0};
    if (flag && isSure)
      flags_[name.str()] = {flag->value, flag->isBoolean, isDefined};
    else
      ++redefinitions_[name];

    if (isSure && (!isDefined || value.empty()))
      macros_.erase(name);
    else if (!value.empty() && !name.empty())
      macros_[name] = isSure && !hasParameters ? std::optional(value.str()) : std::nullopt;
  }

  void fillPlaceholder(StringRef name, SourceSpan place) {
    if (macros_.contains(name))
      appendMacro(name, place);
    else if (auto flag = flags_.find(std::string_view(name));
             flag != flags_.end() && !flag->second.isDefined)
      view_.appendDerived(imports::spell(flag->second), place);
    else
      view_.appendHole(place, Cause::Placeholder);
  }

  void apply(const TextView &text, const Markup &markup) {
    using enum Markup::Kind;
    StringRef argument = textOf(text, markup.argument);
    SourceSpan place = text.toSource(markup.span);
    if (markup.kind == Include) {
      include(argument, text.toSource(markup.argument), markup.syntax);
    } else if (markup.kind == Placeholder) {
      fillPlaceholder(argument, place);
    } else if (markup.kind == Use) {
      view_.appendHole(place, Cause::Placeholder,
                       format("alias {0}{1} = {1};", argument.take_while(isMacroByte), holeText));
    } else {
      if (markup.kind == Define || markup.kind == Undefine)
        define(argument, markup.kind == Define);
      view_.appendDerived("", place);
    }
  }

  // Conditions

  /// Pieces of a host's text are often joined in ways that are not seen, and may close each
  /// other's.
  void reportUnmatched(SourceSpan place, const char *message) {
    if (!isHost(expander_.sources.hold(place.file)->language()))
      report(DiagnosticKind::Syntax, place, message);
  }

  Condition conditionOf(const TextView &text, const Markup &markup, const Markup *next) {
    using enum Markup::Kind;
    StringRef argument = textOf(text, markup.argument);
    if (markup.kind == Else)
      return {};
    if (markup.kind == Undecidable || markup.syntax == Markup::Syntax::Choice ||
        !llvm::isASCII(argument)) {
      StringRef written = writtenText(
          expander_.sources,
          text.toSource(markup.syntax == Markup::Syntax::Choice ? markup.span : markup.argument));
      // Each call of a helper makes its own choice.
      bool isOfHelper = markup.kind == Undecidable && markup.syntax == Markup::Syntax::Choice;
      return {{.flag = tests_.emplace_back(
                   setApart(written, isOfHelper ? ++redefinitions_[written] : 0))}};
    }
    // `#ifndef A`, `#define A` keeps a file from being pasted twice.
    if (markup.kind == IfNotDefined && next != nullptr && next->kind == Define &&
        textOf(text, next->argument) == argument && currentBranch_ == Branch::none &&
        !redefinitions_.contains(argument))
      flags_.try_emplace(argument.str(), imports::Flag{0});

    StringRef prefix = markup.kind == IfDefined      ? "ifdef "
                       : markup.kind == IfNotDefined ? "ifndef "
                                                     : "";
    Condition condition = parseCondition(tests_.emplace_back((prefix + argument).str()));
    // After a `#define` that may or may not happen, a flag says nothing of its earlier tests.
    for (ConditionStep &step : condition)
      if (size_t count = redefinitions_.lookup(step.flag);
          count > 0 && !flags_.contains(std::string_view(step.flag)))
        step.flag = tests_.emplace_back(setApart(step.flag, count));
    return condition;
  }

  std::optional<bool> decide(const Condition &condition, const Markup &markup) const {
    if (markup.syntax == Markup::Syntax::Choice && !condition.empty()) {
      auto choice = choices_.find(condition.front().flag.str());
      return choice == choices_.end() ? std::nullopt : std::optional(choice->second);
    }
    if (expander_.areUnsetFlagsFalse && markup.syntax == Markup::Syntax::Directive)
      return imports::activeBranches(Branch{.condition = condition}, {flags_})[0];
    return imports::decide(condition, flags_);
  }

  void closeBranch() {
    uint32_t branch = chains_.back().branch;
    if (branch == Branch::none || branch != currentBranch_)
      return;
    branches_[branch].branch.body.end = viewSize();
    currentBranch_ = branches_[branch].branch.parent;
  }

  void openBranch(const TextView &text, const Markup &markup, const Markup *next) {
    OpenChain &chain = chains_.back();
    Condition condition = chain.isSettled ? Condition() : conditionOf(text, markup, next);
    std::optional<bool> verdict = chain.isSettled ? false : decide(condition, markup);
    chain.isSkipping = verdict == false;
    chain.isSettled |= verdict == true;
    if (chain.isSkipping || (verdict && chain.branch == Branch::none))
      return;
    Cause cause = markup.syntax == Markup::Syntax::Choice  ? Cause::Choice
                  : markup.syntax == Markup::Syntax::Jinja ? Cause::Placeholder
                                                           : Cause::Flag;
    Branch branch{{viewSize(), viewSize()},
                  verdict ? Condition() : std::move(condition),
                  currentBranch_,
                  chain.branch};
    currentBranch_ = chain.branch = branches_.size();
    branches_.push_back({std::move(branch), text.toSource(markup.span), cause});
  }

  /// Returns false for markup that is no part of a condition.
  bool followCondition(const TextView &text, const Markup &markup, const Markup *next,
                       size_t outerChains) {
    using enum Markup::Kind;
    if (llvm::is_contained({If, IfDefined, IfNotDefined, Undecidable}, markup.kind))
      chains_.push_back({.opener = text.toSource(markup.span), .isSettled = isSkipping()});
    else if (!llvm::is_contained({ElseIf, Else, EndIf}, markup.kind))
      return false;

    if (chains_.size() == outerChains) {
      reportUnmatched(text.toSource(markup.span), "no condition is open here");
      view_.appendHole(text.toSource(markup.span), Cause::Placeholder);
      return true;
    }
    closeBranch();
    // With this, a span that crosses the directive is unbroken in its file.
    if (markup.syntax != Markup::Syntax::Choice)
      view_.appendDerived("", text.toSource(markup.span));
    if (markup.kind == EndIf)
      chains_.pop_back();
    else
      openBranch(text, markup, next);
    return true;
  }

  // Includes

  /// Declarations are pasted once, since tools that paste them twice could not build the shader.
  bool needsPasting(FileId file) {
    if (llvm::is_contained(including_, file))
      return false;
    if (braceDepth_ > 0)
      return true;
    for (uint32_t branch = currentBranch_;; branch = branches_[branch].branch.parent) {
      if (pasted_.contains({file, branch}))
        return false;
      if (branch == Branch::none)
        return pasted_.emplace(file, currentBranch_).second;
    }
  }

  void paste(FileId file, SourceSpan name) {
    const SourceFile *source = expander_.sources.read(file);
    bool isTooMuch = including_.size() > deepestInclude ||
                     result_.inclusions.size() > mostIncludes || viewSize() > SourceFile::maxSize;
    if (source == nullptr || isTooMuch) {
      if (isTooMuch)
        report(DiagnosticKind::LimitExceeded, name,
               "this passes the limit of 64 nested includes, 10,000 in all, or 32 MiB");
      else
        report(DiagnosticKind::UnresolvedImport, name, "cannot read this file",
               expander_.sources.whyUnread(file));
      view_.appendHole(name, Cause::Import);
      return;
    }
    if (!needsPasting(file))
      return;
    TextView text;
    text.appendVerbatim(source->text(), {file, 0});
    including_.push_back(file);
    expand(text);
    including_.pop_back();
    view_.appendDerived("\n", {file, {source->whole().end, source->whole().end}});
  }

  /// A name without an extension may be that of a chunk which a script registers, and a template's
  /// loader may make up any file.
  bool mustBeFile(StringRef name, SourceSpan place, Markup::Syntax syntax) const {
    return syntax == Markup::Syntax::Directive && name.contains('.') && llvm::isASCII(name) &&
           currentBranch_ == Branch::none && expander_.engine == nullptr &&
           !isHost(expander_.sources.hold(place.file)->language());
  }

  void include(StringRef name, SourceSpan place, Markup::Syntax syntax) {
    const Engine *engine = expander_.engine;
    if (StringRef declarations = engine != nullptr ? engine->chunk(name) : "";
        !declarations.empty()) {
      view_.appendDerived(withHoles(declarations), place, Cause::Engine);
      return;
    }
    bool isChunk = engine != nullptr && engine->registersChunks && !name.contains('.');
    std::vector<FileId> files =
        isChunk ? std::vector<FileId>()
                : findIncluded(name, place.file, expander_.sources, expander_.setup);
    if (!files.empty())
      result_.inclusions.push_back({place, files});
    if (files.size() == 1) {
      paste(files.front(), place);
      return;
    }
    if (files.empty() && mustBeFile(name, place, syntax))
      report(DiagnosticKind::UnresolvedImport, place,
             format("cannot find the file `{0}`", excerpt(name)),
             "if it is outside the project, add its folder to `includeFolders` in `wgsld.toml`");
    view_.appendHole(place, isChunk         ? Cause::Engine
                            : files.empty() ? Cause::Import
                                            : Cause::AmbiguousInclude);
  }

  const Expander &expander_;
  const Choices &choices_;
  ShaderText result_;
  TextView view_;
  int braceDepth_ = 0;

  imports::Flags flags_;
  llvm::StringMap<size_t> redefinitions_;
  /// None for a value that is unknown.
  llvm::StringMap<std::optional<std::string>> macros_;
  llvm::SmallVector<StringRef> replacing_;

  std::vector<OpenChain> chains_;
  std::vector<OpenBranch> branches_;
  uint32_t currentBranch_ = Branch::none;
  /// The texts that conditions point into.
  std::deque<std::string> tests_;

  std::vector<FileId> including_;
  /// Each with the branch that it was pasted in.
  std::set<std::pair<FileId, uint32_t>> pasted_;
};

} // namespace

ShaderText Expander::expand(const TextView &written, const Choices &choices) const {
  return Expansion(*this, choices).run(written);
}

std::vector<Choices> Expander::alternativesOf(const TextView &written) const {
  constexpr size_t mostAlternatives = 16;
  std::vector<Choices> alternatives;
  std::vector<std::pair<std::string, bool>> way;
  size_t undecidableDepth = 0;
  for (const Markup &markup : scanMarkup(written.text(), ScanMode::Plain)) {
    using enum Markup::Kind;
    if (markup.kind == Undecidable || undecidableDepth > 0) {
      undecidableDepth += markup.kind == If || markup.kind == Undecidable;
      undecidableDepth -= markup.kind == EndIf;
      continue;
    }
    if (markup.kind == If)
      way.emplace_back(writtenText(sources, written.toSource(markup.span)), true);
    else if (way.empty())
      continue;
    else if (markup.kind == Else)
      way.back().second = false;
    else
      way.pop_back();
    Choices choices(way.begin(), way.end());
    if (markup.kind != EndIf && alternatives.size() < mostAlternatives &&
        !llvm::is_contained(alternatives, choices))
      alternatives.push_back(std::move(choices));
  }
  return alternatives;
}

} // namespace wgsld::templates

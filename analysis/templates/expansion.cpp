#include "analysis/templates/expansion.h"

#include "analysis/base/limits.h"
#include "analysis/base/wording.h"
#include "analysis/templates/condition_stack.h"
#include "analysis/templates/includes.h"
#include "analysis/templates/macros.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace wgsld::templates {
namespace {

using imports::Branch;
using llvm::StringRef;

constexpr size_t deepestInclude = 64;
constexpr size_t mostIncludes = 10'000;

bool beginsChain(const Markup &markup) {
  using enum Markup::Kind;
  return llvm::is_contained({If, IfDefined, IfNotDefined, Undecidable}, markup.kind);
}

bool continuesChain(const Markup &markup) {
  using enum Markup::Kind;
  return llvm::is_contained({ElseIf, Else, EndIf}, markup.kind);
}

class Expansion {
public:
  Expansion(const Expander &expander, const Choices &choices)
      : expander_(expander), isAlternative_(!choices.empty()), conditions_(expander, choices) {
    if (expander.mode != ScanMode::Plain)
      for (const auto &[name, value] : expander.setup.macros)
        macros_.define(name, value);
  }

  ShaderText run(const TextView &written) && {
    // The files that the text is made of count as pasted.
    for (const Segment &segment : written.segments())
      if (segment.isVerbatim() && segment.source.span.begin == 0)
        pasted_.emplace(segment.source.file, Branch::none);
    expand(written);
    // Even an empty view must lead back to its file.
    if (view_.segments().empty())
      view_.appendDerived("", written.segments().front().source);
    result_.view = conditions_.branches().empty()
                       ? std::move(view_)
                       : withGuards(view_, conditions_.branches(), /*hidesChoices=*/isAlternative_);
    return std::move(result_);
  }

private:
  uint32_t viewSize() const { return view_.text().size(); }
  bool isInHost(SourceSpan place) const {
    return isHost(expander_.sources.hold(place.file)->language());
  }

  void report(DiagnosticKind kind, SourceSpan place, std::string message, std::string help = "") {
    if (result_.problems.size() < limits::diagnostics)
      result_.problems.push_back(
          {.kind = kind, .place = place, .message = std::move(message), .help = std::move(help)});
  }

  /// For the text itself, and for each file that it includes.
  void expand(const TextView &text) {
    // A file may not close the conditions of the one that includes it.
    size_t outerDepth = conditions_.depth();
    std::vector<Markup> all = scanMarkup(text.text(), expander_.mode);
    uint32_t copied = 0;
    for (const Markup &markup : all) {
      copy(text, {copied, markup.span.begin});
      copied = markup.span.end;
      const Markup *next = &markup == &all.back() ? nullptr : &markup + 1;
      if (beginsChain(markup) || continuesChain(markup))
        followCondition(text, markup, next, outerDepth);
      else if (!conditions_.isSkipping())
        apply(text, markup);
    }
    copy(text, {copied, static_cast<uint32_t>(text.text().size())});
    closeConditionsDownTo(outerDepth);
  }

  // Text and macros

  void copy(const TextView &text, Span span) {
    if (conditions_.isSkipping()) {
      view_.appendRuledOut(text, span);
      dim(text, span);
      return;
    }
    StringRef code = text.text().slice(span.begin, span.end);
    braceDepth_ += static_cast<int>(code.count('{')) - static_cast<int>(code.count('}'));
    macros_.appendReplaced(view_, text, span);
  }

  /// What one alternative leaves out is active in another, and so is not dimmed.
  void dim(const TextView &text, Span span) {
    StringRef code = text.text().slice(span.begin, span.end).trim();
    auto begin = static_cast<uint32_t>(code.begin() - text.text().begin());
    if (!code.empty() && !isAlternative_ && result_.problems.size() < limits::diagnostics)
      result_.problems.push_back(
          {DiagnosticKind::InactiveCode, Severity::Hint,
           text.toSource(Span{begin, static_cast<uint32_t>(begin + code.size())}),
           "the flags leave this out"});
  }

  /// A name is both a flag, which conditions test, and a macro if it has a value.
  void define(StringRef definition, bool isDefined) {
    StringRef name = macroNameAt(definition);
    bool hasParameters = definition.substr(name.size()).starts_with("(");
    StringRef value = definition.substr(name.size()).trim();

    std::optional<imports::Flag> flag = isDefined ? imports::parseFlag(value) : imports::Flag{0};
    if (flag)
      flag->isDefined = isDefined;
    conditions_.setFlag(name, flag);

    bool isCertain = conditions_.isCertain();
    if (isCertain && (!isDefined || value.empty()))
      macros_.undefine(name);
    else if (!value.empty() && !name.empty())
      macros_.define(name, isCertain && !hasParameters ? std::optional(value.str()) : std::nullopt);
  }

  void fillPlaceholder(StringRef name, SourceSpan place) {
    if (macros_.contains(name))
      macros_.appendValue(view_, name, place);
    else if (const imports::Flag *flag = conditions_.findFlag(name);
             flag != nullptr && !flag->isDefined)
      view_.appendDerived(imports::spell(*flag), place);
    else
      view_.appendHole(place, Cause::Placeholder);
  }

  /// For markup that is no part of a condition.
  void apply(const TextView &text, const Markup &markup) {
    using enum Markup::Kind;
    StringRef argument = markup.argumentIn(text.text());
    SourceSpan place = text.toSource(markup.span);
    if (markup.kind == Include) {
      include(argument, text.toSource(markup.argument), markup.syntax);
    } else if (markup.kind == Placeholder) {
      fillPlaceholder(argument, place);
    } else if (markup.kind == Use) {
      view_.appendHole(place, Cause::Placeholder,
                       format("alias {0}{1} = {1};", macroNameAt(argument), holeText));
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
    if (!isInHost(place))
      report(DiagnosticKind::Syntax, place, message);
  }

  void followCondition(const TextView &text, const Markup &markup, const Markup *next,
                       size_t outerDepth) {
    SourceSpan place = text.toSource(markup.span);
    if (beginsChain(markup))
      conditions_.beginChain(place);
    if (conditions_.depth() == outerDepth) {
      reportUnmatched(place, "no condition is open here");
      view_.appendHole(place, Cause::Placeholder);
      return;
    }
    conditions_.closeBranch(viewSize());
    // With this, a span that crosses the directive is unbroken in its file.
    if (markup.syntax != Markup::Syntax::Choice)
      view_.appendDerived("", place);
    if (markup.kind == Markup::Kind::EndIf)
      conditions_.endChain();
    else
      conditions_.openBranch(text, markup, next, viewSize());
  }

  void closeConditionsDownTo(size_t depth) {
    while (conditions_.depth() > depth) {
      reportUnmatched(conditions_.opener(), "this condition is never closed");
      conditions_.closeBranch(viewSize());
      conditions_.endChain();
    }
  }

  // Includes

  /// Whether a file is already there whenever the text at hand is.
  bool isPasted(FileId file) const {
    uint32_t branch = conditions_.currentBranch();
    while (branch != Branch::none && !pasted_.contains({file, branch}))
      branch = conditions_.branches()[branch].branch.parent;
    return pasted_.contains({file, branch});
  }

  /// Declarations are pasted once, since tools that paste them twice could not build the shader.
  /// Statements and members, which stand within braces, are pasted each time.
  bool needsPasting(FileId file) {
    if (llvm::is_contained(including_, file))
      return false;
    if (braceDepth_ > 0)
      return true;
    return !isPasted(file) && pasted_.emplace(file, conditions_.currentBranch()).second;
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
           conditions_.isCertain() && expander_.engine == nullptr && !isInHost(place);
  }

  void reportMissingFile(StringRef name, SourceSpan place) {
    report(DiagnosticKind::UnresolvedImport, place,
           namesIncluder(name, place.file, expander_.sources)
               ? format("this file is `{0}`, and there is no other of that name", excerpt(name))
               : format("cannot find the file `{0}`", excerpt(name)),
           "if it is outside the project, add its folder to `includeFolders` in `wgsld.toml`");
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
      reportMissingFile(name, place);
    view_.appendHole(place, isChunk         ? Cause::Engine
                            : files.empty() ? Cause::Import
                                            : Cause::AmbiguousInclude);
  }

  const Expander &expander_;
  /// Some of a host's choices are made.
  bool isAlternative_;
  ConditionStack conditions_;
  Macros macros_;
  ShaderText result_;
  TextView view_;
  int braceDepth_ = 0;

  /// The files that are being pasted, the outermost first.
  std::vector<FileId> including_;
  /// Each with the branch that it was pasted in.
  std::set<std::pair<FileId, uint32_t>> pasted_;
};

} // namespace

ShaderText Expander::expand(const TextView &written, const Choices &choices) const {
  return Expansion(*this, choices).run(written);
}

} // namespace wgsld::templates

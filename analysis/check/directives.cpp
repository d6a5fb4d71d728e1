#include "analysis/check/directives.h"

namespace wgsld {
namespace {

/// The severity and the one or two parts of the rule's name.
NodeList filterArguments(const Tree &tree, NodeId filter) {
  NodeList names = tree.children(filter);
  if (tree.kind(filter) == NodeKind::Attribute)
    names.erase(names.begin());
  return names;
}

void applyFilter(Source source, NodeId filter, Filters &filters) {
  FilterWords words = filterWords(source, filter);
  if (std::optional<FilterRule> rule = findTerm<FilterRule>(words.rule))
    filters[*rule] = findTerm<FilterLevel>(words.level).value_or(FilterLevel::Off);
}

template <typename Expected, typename Other>
void checkExtensionNames(Reporter &reporter, NodeId directive, llvm::StringRef noun,
                         llvm::StringRef otherKeyword, Target target) {
  for (NodeId name : reporter.tree.children(directive)) {
    llvm::StringRef text = reporter.spelling(name);
    bool isWgpus = target == Target::Wgpu && std::is_same_v<Expected, Extension> &&
                   findTerm<WgpuExtension>(text);
    if (findTerm<Expected>(text) || isWgpus)
      continue;
    Finding &finding =
        reporter.report(DiagnosticKind::UnknownExtension, name, "`{0}` is not {1}", name, noun);
    std::string proper = format("{0} {1};", otherKeyword, text);
    if (findTerm<Other>(text) && reporter.tree.children(directive).size() == 1)
      finding.advise(
          {format("write `{0}`", proper), Fix::certain(reporter.tree.span(directive), proper)});
    else if (findTerm<Other>(text))
      finding.advise(format("move it to a directive of its own, `{0}`", proper));
    else
      finding.suggest(text, allNames<Expected>());
  }
}

} // namespace

FilterWords filterWords(Source source, NodeId filter) {
  NodeList names = filterArguments(source.tree, filter);
  if (names.size() < 2)
    return {};
  FilterWords words{source.spelling(names[0]), source.spelling(names[1]).str()};
  if (names.size() > 2)
    words.rule += format(".{0}", source.spelling(names[2]));
  return words;
}

void checkFilter(Reporter &reporter, NodeId filter) {
  NodeList names = filterArguments(reporter.tree, filter);
  FilterWords words = filterWords(reporter, filter);
  if (words.rule.empty())
    return;
  if (!findTerm<FilterLevel>(words.level))
    reporter.report(DiagnosticKind::UnknownEnumerant, names[0], "`{0}` is not a severity", names[0])
        .suggest(words.level, allNames<FilterLevel>());

  // Other vendors' rules pass in silence.
  bool isChromes = names.size() == 2 || reporter.spelling(names[1]) == "chromium";
  if (isChromes && !findTerm<FilterRule>(words.rule) &&
      words.rule != "chromium.subgroup_matrix_uniformity")
    reporter
        .report(DiagnosticKind::UnknownRule,
                reporter.tree.span(names[1]).through(reporter.tree.span(names.back())),
                "`{0}` is not a known rule, so this filter does nothing", words.rule)
        .suggest(words.rule, allNames<FilterRule>())
        .severity = Severity::Warning;
}

void checkDirective(Reporter &reporter, NodeId directive, Target target) {
  NodeKind kind = reporter.tree.kind(directive);
  if (kind == NodeKind::Enable)
    checkExtensionNames<Extension, LanguageExtension>(reporter, directive, "an extension to enable",
                                                      "requires", target);
  else if (kind == NodeKind::Requires)
    checkExtensionNames<LanguageExtension, Extension>(reporter, directive, "a language extension",
                                                      "enable", target);
  else
    checkFilter(reporter, directive);
}

void applyDirective(Source source, Directives &directives) {
  NodeId root = source.tree.root;
  if (source.tree.kind(root) == NodeKind::DiagnosticDirective)
    applyFilter(source, root, directives.filters);
  if (source.tree.kind(root) != NodeKind::Enable)
    return;
  for (NodeId name : source.tree.children(root)) {
    if (std::optional<Extension> extension = findTerm<Extension>(source.spelling(name)))
      directives.extensions.insert(*extension);
    else if (std::optional<WgpuExtension> ofWgpu = findTerm<WgpuExtension>(source.spelling(name)))
      directives.wgpuExtensions.insert(*ofWgpu);
  }
  if (directives.extensions.contains(Extension::SubgroupSizeControl))
    directives.extensions.insert(Extension::Subgroups);
  if (directives.wgpuExtensions.contains(WgpuExtension::RayTracingPipeline))
    directives.wgpuExtensions.insert(WgpuExtension::RayQuery);
}

void applyFilters(Source source, NodeId owner, Filters &filters) {
  for (NodeId attribute : source.tree.children(source.tree.attributes(owner))) {
    NodeList parts = source.tree.children(attribute);
    if (!parts.empty() && source.spelling(parts[0]) == "diagnostic")
      applyFilter(source, attribute, filters);
  }
}

} // namespace wgsld

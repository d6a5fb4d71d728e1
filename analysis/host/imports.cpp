// What a script takes from other files, and from its page.

#include "analysis/host/evaluator.h"

#include "analysis/files/paths.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

StringRef unquoted(Node string) { return string.text().trim("'\""); }

/// Where a path may lead. One that starts with `/` is within some folder that a server publishes.
std::vector<std::string> placesOf(StringRef importer, StringRef path, bool isFetched) {
  constexpr unsigned mostAncestors = 6;
  if (importer.empty())
    return {};
  bool isAliased = path.consume_front("@/") || path.consume_front("~/");
  if (!isAliased && !isFetched && !path.starts_with("/"))
    return path.starts_with(".") ? std::vector{joinPath(folderOf(importer), path)}
                                 : std::vector<std::string>();
  std::vector<std::string> places;
  StringRef folder = folderOf(importer);
  for (unsigned count = 0; count < mostAncestors && !folder.empty();
       ++count, folder = folderOf(folder)) {
    places.push_back(joinPath(folder, isAliased ? "src/" + path : llvm::Twine(path)));
    if (isFetched)
      places.push_back(joinPath(folder, "public/" + path));
  }
  return places;
}

/// As TypeScript and bundlers complete a path.
std::vector<std::string> scriptsAt(StringRef path) {
  std::vector<std::string> paths;
  if (isScriptPath(path)) {
    paths.push_back(path.str());
    if (StringRef stem = path; stem.consume_back("js"))
      llvm::append_range(paths, std::array{(stem + "ts").str(), (stem + "tsx").str()});
    return paths;
  }
  for (const char *ending : {".ts", ".tsx", ".js", ".jsx", ".mjs", "/index.ts", "/index.js"})
    paths.push_back((path + ending).str());
  return paths;
}

bool isLargeAndWithoutDevice(StringRef text) {
  constexpr size_t largeSize = 16 << 10;
  constexpr std::array signs{"device.", "device,", "GPUDevice", "ShaderModule(", "Pipeline("};
  return text.size() > largeSize &&
         llvm::none_of(signs, [&](StringRef sign) { return text.contains(sign); });
}

} // namespace

Value Evaluator::readShader(StringRef path, Handling handling) {
  const SourceFile *file = path.ends_with_insensitive(".wgsl") ? sources_.read(path) : nullptr;
  if (file == nullptr)
    return {};
  TextView view;
  view.appendVerbatim(file->text(), {file->id(), 0});
  return TextHolder{{std::make_shared<TextView>(std::move(view)), handling}};
}

Value Evaluator::exportsOf(const SourceFile &script) {
  if (isSeekingCallee_ && isLargeAndWithoutDevice(script.text())) {
    ++scriptsPassedOver_;
    return {};
  }
  return Script::isWorthParsing(script.text()) ? Value(Exports{&script.parsed<Script>()}) : Value();
}

std::vector<std::string> Evaluator::placesOfImport(const Script &importer, StringRef specifier) {
  std::vector<std::string> places;
  if (!specifier.starts_with(".") && !specifier.starts_with("/") && !importer.path().empty())
    places = aliases_.pathsOf(specifier, importer.path());
  llvm::append_range(places, placesOf(importer.path(), specifier, /*isFetched=*/false));
  // A build may give each of `demo.main.js` and `demo.blur.wgsl` its name without what they share.
  if (auto [shared, rest] = fileNameOf(importer.path()).split('.');
      rest.contains('.') && specifier.consume_front("./"))
    places.push_back(joinPath(folderOf(importer.path()), shared + "." + specifier));
  return places;
}

Value Evaluator::import(const Script &importer, StringRef specifier) {
  auto [name, query] = specifier.split('?');
  // Without `?raw`, a bundler needs a plugin for a shader, and that may paste its includes.
  Handling handling = query == "raw" ? Handling::AsIs : Handling::Preprocessed;
  for (const std::string &place : placesOfImport(importer, name)) {
    if (Value shader = readShader(place, handling); !shader.is<Unknown>())
      return shader;
    for (const std::string &path : scriptsAt(place))
      if (const SourceFile *file = sources_.read(path))
        return specifier.contains('?') ? Value() : exportsOf(*file);
  }
  return {};
}

Value Evaluator::fetch(const Value &address, const Script &caller) {
  if (const auto *url = address.as<Url>())
    return readShader(url->path);
  std::optional<StringRef> path = address.string();
  if (!path || path->contains("://"))
    return {};
  // Unless a bundler is asked for the text of a file, importing it gives its address.
  if (const Text &text = *address.as<Text>();
      languageOfPath(sources_.pathOf(text.view->segments().front().source.file)) == Language::Wgsl)
    return TextHolder{{text.view}};
  for (const Script *base : {&page_, &caller})
    for (const std::string &place :
         placesOf(base->path(), path->split('?').first, /*isFetched=*/true))
      if (Value shader = readShader(place); !shader.is<Unknown>())
        return shader;
  return {};
}

Value Evaluator::element(StringRef id) {
  for (const Script::Element &element : page_.elements()) {
    if (element.id != id)
      continue;
    TextBuilder builder;
    builder.appendLiteral(page_, element.content, '\0', /*isRaw=*/true);
    if (Value text = finish(std::move(builder)); text.is<Text>())
      return TextHolder{*text.as<Text>()};
  }
  return {};
}

Value Evaluator::importedValue(Node name) {
  Node parent = name.parent();
  if (!parent.is("import_clause", "import_specifier", "namespace_import"))
    return {};
  Node statement = parent;
  while (statement && !statement.is("import_statement"))
    statement = statement.parent();
  Value module = import(name.script(), unquoted(statement["source"]));
  if (parent.is("namespace_import"))
    return module;
  return property(module, parent.is("import_clause") ? "default" : parent["name"].text());
}

std::optional<Value> Evaluator::ownExport(Node statement, StringRef name) {
  const Script &script = statement.script();
  Node declaration = statement["declaration"];
  if (statement.hasToken("default")) {
    if (name != "default")
      return std::nullopt;
    return evaluate({declaration ? declaration : statement["value"]});
  }
  for (Node declared :
       declaration["name"] ? llvm::SmallVector<Node, 4>{declaration} : declaration.children())
    if (declared["name"].text() == name &&
        !declared.is("function_signature", "interface_declaration", "type_alias_declaration"))
      return evaluate({declared["name"]});

  auto source = [&] { return import(script, unquoted(statement["source"])); };
  Node clause = statement.firstChild();
  if (clause.is("namespace_export") && clause.firstChild().text() == name)
    return source();
  if (clause.is("export_clause"))
    for (Node specifier : clause.children())
      if (specifier[specifier["alias"] ? "alias" : "name"].text() == name)
        return statement["source"] ? property(source(), specifier["name"].text())
                                   : evaluate({specifier["name"]});
  return std::nullopt;
}

Value Evaluator::exportedValue(const Script &script, StringRef name) {
  Step step(*this);
  llvm::SmallVector<Node> statements = script.root().firstChild().children();
  spend(statements.size() / 16);
  llvm::erase_if(statements,
                 [&](Node statement) { return !step || !statement.is("export_statement"); });
  for (Node statement : statements)
    if (std::optional<Value> value = ownExport(statement, name))
      return *value;
  for (Node statement : statements)
    if (statement.hasToken("*") && name != "default")
      if (Value value = property(import(script, unquoted(statement["source"])), name);
          !value.is<Unknown>())
        return value;
  return {};
}

} // namespace wgsld::host

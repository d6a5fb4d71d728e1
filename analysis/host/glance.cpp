#include "analysis/host/glance.h"

#include "analysis/files/paths.h"
#include "analysis/host/script.h"
#include "analysis/syntax/lexer.h"
#include "analysis/templates/includes.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::host {
namespace {

using llvm::StringRef;

constexpr size_t longestPath = 512;

bool holdsMethod(StringRef text, StringRef name) {
  for (size_t at = text.find(name); at != StringRef::npos; at = text.find(name, at + 1)) {
    StringRef after = text.substr(at + name.size());
    after.consume_front("Async");
    if (after.empty() || !llvm::isAlnum(after.front()))
      return true;
  }
  return false;
}

bool callsWebGpu(StringRef text) {
  constexpr StringRef methods[] = {
      "createShaderModule", "createRenderPipeline",  "createComputePipeline",
      "createBindGroup",    "createBindGroupLayout", "createPipelineLayout",
      "setBindGroup",       "queue.writeBuffer",     "requestDevice"};
  // Rust's are sought only where they can be, since each search goes through the whole text.
  constexpr StringRef rustMethods[] = {"create_shader_module",     "create_render_pipeline",
                                       "create_compute_pipeline",  "create_bind_group",
                                       "create_bind_group_layout", "create_pipeline_layout"};
  auto isCalled = [&](StringRef method) { return holdsMethod(text, method); };
  return llvm::any_of(methods, isCalled) ||
         (holdsAny(text, {"create_"}) && llvm::any_of(rustMethods, isCalled));
}

bool isQuote(char byte) { return byte == '"' || byte == '\'' || byte == '`'; }

StringRef withoutExtension(StringRef name) {
  return isScriptPath(name) ? name.rsplit('.').first : name;
}

std::string importNameOf(StringRef specifier) {
  StringRef name = specifier.split('?').first;
  name = name.substr(name.rfind('/') + 1).ltrim("#@~");
  return name.trim('.').empty() ? "index" : withoutExtension(name).str();
}

std::string importNameOf(StringRef specifier, const SourceFile &importer) {
  if (!specifier.starts_with("."))
    return importNameOf(specifier);
  return withoutExtension(joinPath(folderOf(importer.path()), specifier.split('?').first)).str();
}

std::string anyScriptIn(StringRef folder) { return (fileNameOf(folder) + "/*").str(); }

/// `import "x"` passes on no value, so it is not among these.
bool asksForModule(StringRef before) {
  before = before.rtrim();
  if (before.ends_with("*/"))
    before = before.rsplit("/*").first.rtrim();
  return before.ends_with("from") || before.ends_with("import(") || before.ends_with("require(");
}

/// The relative paths that are imported, or that name a script and so might be.
void addImports(const SourceFile &host, std::vector<std::string> &scripts) {
  StringRef text = host.text();
  for (char quote : {'"', '\'', '`'}) {
    for (size_t at = text.find(quote); at != StringRef::npos; at = text.find(quote, at + 1)) {
      StringRef path = text.substr(at + 1, longestPath);
      // An alias may begin with anything.
      if (path.empty() || (!llvm::is_contained({'.', '/', '@', '~', '#'}, path.front()) &&
                           !text.take_front(at).ends_with("from ")))
        continue;
      path = path.split(quote).first;
      StringRef before = text.take_front(at).take_back(longestPath);
      if (!asksForModule(before) && (!isScriptPath(path) || before.rtrim().ends_with("import")))
        continue;
      bool isComputed =
          path.contains("${") || text.substr(at + path.size() + 2).ltrim(' ').starts_with("+");
      StringRef folder = path.split("${").first.rsplit('/').first;
      scripts.push_back(isComputed ? anyScriptIn(joinPath(folderOf(host.path()), folder))
                                   : importNameOf(path, host));
    }
  }
}

/// A page may name a script by a bare name, and without quotes.
void addLinkedScripts(StringRef text, std::vector<std::string> &scripts) {
  constexpr llvm::StringLiteral attribute = "src";
  for (size_t at = text.find_insensitive(attribute); at != StringRef::npos;
       at = text.find_insensitive(attribute, at + 1)) {
    StringRef rest = text.substr(at + attribute.size()).ltrim();
    if (!rest.consume_front("="))
      continue;
    rest = rest.ltrim();
    StringRef ends = !rest.empty() && isQuote(rest.front()) ? rest.take_front() : " \t\r\n>";
    rest = rest.ltrim("'\"").take_front(longestPath);
    scripts.push_back(importNameOf(("/" + rest.take_front(rest.find_first_of(ends))).str()));
  }
}

/// The part of a file's name that is written before an offset. The rest may be computed.
StringRef nameBefore(StringRef text, size_t end) {
  size_t begin = end;
  while (begin > 0 && !isQuote(text[begin - 1]) && !StringRef("/\\}\n").contains(text[begin - 1]))
    --begin;
  return text.slice(begin, end);
}

/// `word` is a shader file's extension, which also serves as a tag and as a marker.
void addShaderText(StringRef text, StringRef word, Glance &glance) {
  constexpr size_t longestName = 255;
  std::string lower = text.lower();
  for (size_t at = lower.find(word); at != StringRef::npos; at = lower.find(word, at + 1)) {
    StringRef before = StringRef(lower).take_front(at).take_back(longestName);
    StringRef after = StringRef(lower).substr(at + word.size(), longestName);
    bool endsPath = !after.empty() && (isQuote(after.front()) || after.front() == '?');
    bool isExtension = before.ends_with(".") && endsPath;
    bool isTag =
        after.ltrim().starts_with("`") && (before.empty() || !llvm::isAlnum(before.back()));
    StringRef opener = before.rtrim(" \t");
    StringRef closer = after.ltrim(" \t");
    bool isMarker = (opener.ends_with("*") || opener.ends_with("//")) &&
                    (closer.empty() || StringRef("*/\r\n").contains(closer.front()));
    if (isExtension)
      glance.shaderEndings.push_back((nameBefore(before, before.size()) + word).str());
    glance.hasShaderText |= isExtension || isTag || isMarker;
  }
}

/// Any file of a crate may use any other. A crate is taken to be a folder `src`, or else one
/// folder.
std::string crateNameOf(StringRef path) {
  size_t sources = path.rfind("/src/");
  return (sources != StringRef::npos ? path.take_front(sources) : folderOf(path)).str() + "/*.rs";
}

void sortUnique(std::vector<std::string> &names) {
  llvm::sort(names);
  names.erase(llvm::unique(names), names.end());
}

} // namespace

/// For short words, the standard library's search is several times faster than LLVM's.
bool holdsAny(std::string_view text, llvm::ArrayRef<std::string_view> words) {
  return llvm::any_of(
      words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

bool declaresWgsl(StringRef text) {
  if (holdsAny(text, {"@group(", "var<"}))
    return true;
  return holdsAny(text, {"fn "}) &&
         holdsAny(text, {"@vertex", "@fragment", "@compute", "vec2f", "vec3f", "vec4f", "vec2<",
                         "vec3<", "vec4<", "vec2u", "vec3u"});
}

bool mayHoldShaders(StringRef text) {
  return holdsAny(text,
                  {"wgsl", "WGSL", "::Wgsl", "AsBindGroup", "@vertex", "@fragment", "@compute"}) ||
         callsWebGpu(text) || declaresWgsl(text);
}

bool looksLikeWgsl(StringRef text) {
  using enum TokenKind;
  // Programs also hold words of WGSL to search for, patterns that match it, and samples of other
  // languages.
  if (!declaresWgsl(text) || !holdsAny(text, {";", "{"}) ||
      holdsAny(text, {R"(\s)", R"(\()", "=>", "function ", "device.", "let mut "}))
    return false;
  SymbolTable symbols;
  Token first = Lexer(text, symbols).next();
  StringRef start = text.substr(first.span.begin);
  auto begins = [&](StringRef word) { return start.starts_with(word); };
  return first.kind == At || first.kind == Hole || isKeyword(first.kind) ||
         llvm::any_of(std::array{"#", "$", "{", "uniform ", "varying ", "attribute "}, begins);
}

Trust trustOfUnmarkedStrings(StringRef hostPath) {
  StringRef name = fileNameOf(hostPath);
  bool isTest =
      name.starts_with("test_") || holdsAny(name, {"_test.", ".test.", ".spec.", "_unittest."});
  return isTest ? Trust::None : Trust::Chunk;
}

Glance glanceAt(const SourceFile &host) {
  StringRef text = host.text();
  if (host.refusal() || (isEvaluated(host.language()) && !Script::isWorthParsing(text)))
    return {};
  if (host.language() == Language::Wgsl) {
    Glance glance{.shaderEndings = templates::includedFileEndings(text)};
    glance.hasShaderText = !glance.shaderEndings.empty();
    sortUnique(glance.shaderEndings);
    return glance;
  }

  Glance glance{.mayHoldShaders = mayHoldShaders(text)};
  if (glance.mayHoldShaders) {
    glance.callsWebGpu = callsWebGpu(text);
    addShaderText(text, "wgsl", glance);
  }
  if (holdsAny(text, {"wesl"})) {
    glance.mayHoldShaders = true;
    addShaderText(text, "wesl", glance);
  }
  if (host.language() == Language::Rust && glance.mayHoldShaders) {
    glance.scripts.push_back(crateNameOf(host.path()));
  } else if (host.language() == Language::Script) {
    addImports(host, glance.scripts);
  } else if (host.language() == Language::Page && glance.mayHoldShaders) {
    addImports(host, glance.scripts);
    addLinkedScripts(text, glance.scripts);
    glance.hasShaderText = true;
  }
  sortUnique(glance.scripts);
  sortUnique(glance.shaderEndings);
  return glance;
}

std::vector<std::string> importNames(StringRef path) {
  if (languageOfPath(path) == Language::Rust)
    return {crateNameOf(path)};
  StringRef stem = withoutExtension(path);
  StringRef folder = folderOf(path);
  std::vector<std::string> names{stem.str(), fileNameOf(stem).str(), anyScriptIn(folder)};
  if (fileNameOf(stem) == "index")
    names.insert(names.end(), {folder.str(), fileNameOf(folder).str()});
  return names;
}

} // namespace wgsld::host

// Runs tree-sitter, and copies its tree into a `Script`.

#include "analysis/host/script.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

#include <tree_sitter/api.h>

#include <chrono>

// NOLINTBEGIN(readability-identifier-naming): the grammars name these.
extern "C" const TSLanguage *tree_sitter_typescript();
extern "C" const TSLanguage *tree_sitter_tsx();
extern "C" const TSLanguage *tree_sitter_html();
extern "C" const TSLanguage *tree_sitter_rust();
// NOLINTEND(readability-identifier-naming)

namespace wgsld::host {

using llvm::StringRef;

namespace {

/// After a syntax error tree-sitter goes through its whole stack, and cannot be stopped meanwhile.
/// This estimates that stack: the tokens since the last separator, within each open bracket.
bool isTooDeep(StringRef text) {
  constexpr size_t mostOpenTokens = 30'000;
  std::vector<size_t> starts{0};
  size_t open = 0;
  for (size_t at = 0; at < text.size() && open <= mostOpenTokens; ++at) {
    char byte = text[at];
    open += byte > ' ' && (!llvm::isAlnum(byte) || at == 0 || !llvm::isAlnum(text[at - 1]));
    if (byte == '(' || byte == '[' || byte == '{') {
      starts.push_back(open);
    } else if (byte == ',' || byte == ';') {
      open = starts.back();
    } else if ((byte == ')' || byte == ']' || byte == '}') && starts.size() > 1) {
      open = starts.back();
      starts.pop_back();
    }
  }
  return open > mostOpenTokens;
}

constexpr StringRef evaluatedMacros[] = {"concat",       "env",       "format", "include_str",
                                         "include_wgsl", "offset_of", "vec"};

using Tree = std::unique_ptr<TSTree, void (*)(TSTree *)>;

/// Null if it takes too long, as recovery from errors can.
Tree parseInTime(const TSLanguage *language, StringRef text) {
  using Clock = std::chrono::steady_clock;
  auto readFrom = [](void *payload, uint32_t offset, TSPoint /*point*/, uint32_t *size) {
    StringRef rest = static_cast<StringRef *>(payload)->substr(offset);
    *size = rest.size();
    return rest.data();
  };
  auto isLate = [](TSParseState *state) {
    return Clock::now() > *static_cast<Clock::time_point *>(state->payload);
  };
  Clock::time_point deadline = Clock::now() + std::chrono::seconds(2);

  std::unique_ptr<TSParser, void (*)(TSParser *)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), language);
  TSInput input{.payload = &text, .read = readFrom, .encoding = TSInputEncodingUTF8};
  TSParseOptions options{.payload = &deadline, .progress_callback = isLate};
  return {ts_parser_parse_with_options(parser.get(), nullptr, input, options), ts_tree_delete};
}

} // namespace

class ScriptParser {
public:
  explicit ScriptParser(Script &script) : script_(script), entries_(script.entries_) {}

  void run() {
    Span whole{0, static_cast<uint32_t>(script_.text_.size())};
    entries_.push_back({.kind = "file", .span = whole});
    // `<T>x` is a cast in TypeScript, and an element everywhere else.
    bool hasCasts = llvm::is_contained({".ts", ".mts", ".cts"},
                                       llvm::sys::path::extension(script_.path()).lower());
    if (script_.isPage())
      parsePage(whole);
    else if (script_.file_.language() == Language::Rust)
      parse(tree_sitter_rust(), whole);
    else
      parse(hasCasts ? tree_sitter_typescript() : tree_sitter_tsx(), whole);
    entries_.front().subtreeEnd = entries_.size();
  }

private:
  void parsePage(Span whole) {
    parse(tree_sitter_html(), whole);
    entries_.front().subtreeEnd = entries_.size();
    for (Node node : script_.root().subtree())
      if (node.is("script_element") && !isInPlainText(node))
        script_.elements_.push_back(readElement(node));
    entries_.resize(1);
    for (const Script::Element &element : script_.elements_) {
      size_t program = entries_.size();
      bool isModule = element.type.equals_insensitive("module");
      if (element.type.empty() || isModule || element.type.ends_with_insensitive("script"))
        parse(element.language == "ts" ? tree_sitter_typescript() : tree_sitter_tsx(),
              element.content);
      // Classic scripts share the page's scope.
      if (program < entries_.size() && !isModule)
        entries_[program].kind = "classic_program";
    }
  }

  /// HTML takes what is in these elements for text, though the grammar does not.
  static bool isInPlainText(Node element) {
    for (Node outer = element.parent(); outer; outer = outer.parent())
      if (llvm::is_contained({"textarea", "title", "xmp"},
                             outer.firstChild().firstChild().text().lower()))
        return true;
    return false;
  }

  static Script::Element readElement(Node node) {
    Script::Element element;
    for (Node part : node.subtree()) {
      if (part.is("raw_text"))
        element.content = part.span();
      if (!part.is("attribute"))
        continue;
      std::string name = part.firstChild().text().lower();
      StringRef value = part.text().split('=').second.trim(" \t\r\n\"'");
      if (name == "id")
        element.id = value;
      else if (name == "type")
        element.type = value;
      else if (name == "src")
        element.source = value;
      else if (name == "lang")
        element.language = value;
    }
    return element;
  }

  void parse(const TSLanguage *language, Span span) {
    if (language != tree_sitter_html() && isTooDeep(script_.text_.slice(span.begin, span.end))) {
      script_.limitMet_ = "30,000 tokens in unfinished expressions";
      return;
    }
    Tree tree = parseInTime(language, script_.text_.slice(span.begin, span.end));
    if (tree)
      copy(ts_tree_root_node(tree.get()), span.begin, /*top=*/0);
    else
      script_.limitMet_ = "2 seconds of parsing";
  }

  void copy(TSNode root, uint32_t offset, uint32_t top) {
    script_.hasSyntaxErrors_ |=
        ts_node_has_error(root) && ts_node_language(root) != tree_sitter_html();
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    auto release = llvm::make_scope_exit([&] { ts_tree_cursor_delete(&cursor); });
    for (uint32_t parent = top;;) {
      auto index = static_cast<uint32_t>(entries_.size());
      if (add(cursor, parent, offset) && ts_tree_cursor_goto_first_child(&cursor)) {
        parent = index;
        continue;
      }
      while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
        if (!ts_tree_cursor_goto_parent(&cursor))
          return;
        entries_[parent].subtreeEnd = entries_.size();
        parent = entries_[parent].parent;
      }
    }
  }

  /// The grammar takes a macro's arguments for mere tokens. Those of the macros that we evaluate
  /// are parsed again, as a tuple or an array. False if they are not.
  bool addArgumentsOfMacro(Span tokens, uint32_t invocation) {
    Node macro(script_, invocation + 1);
    if (!llvm::is_contained(evaluatedMacros, (macro["name"] ? macro["name"] : macro).text()))
      return false;
    if (!mayReadAgain(tokens))
      return false;
    Tree tree = parseExpression(tokens);
    if (tree)
      addExpression(*tree, tokens, invocation);
    return bool(tree);
  }

  /// Among the tokens of any other macro, a call that is given a shader file is parsed again too.
  bool addCallAmongTokens(Span arguments, uint32_t tokens) {
    Node name(script_, lastChildOf(tokens));
    if (name.is("!"))
      name = name.previous();
    Span call{name.span().begin, arguments.end};
    StringRef text = script_.text_.slice(call.begin, call.end);
    bool isWholeCallee = name.is("identifier") && !name.previous().is(".", "::");
    if (!isWholeCallee || !mayReadAgain(call) || !text.contains("include_") ||
        !text.contains_insensitive(".wgsl"))
      return false;
    Tree tree = parseExpression(call);
    if (!tree)
      return false;
    entries_.resize(name.key().second);
    addExpression(*tree, call, tokens);
    return true;
  }

  /// Each level of nested macros would read all that it holds once more.
  bool mayReadAgain(Span span) {
    constexpr unsigned deepestMacro = 8;
    constexpr uint64_t mostReadings = 16;
    bytesReadAgain_ += span.size();
    return macroDepth_ < deepestMacro && bytesReadAgain_ <= mostReadings * script_.text_.size();
  }

  /// Null if it is no expression.
  Tree parseExpression(Span span) const {
    Tree tree =
        parseInTime(tree_sitter_rust(), script_.text_.slice(span.begin, span.end).str() + ";");
    if (tree && ts_node_has_error(ts_tree_root_node(tree.get())))
      tree.reset();
    return tree;
  }

  void addExpression(const TSTree &tree, Span span, uint32_t parent) {
    llvm::SaveAndRestore deeper(macroDepth_, macroDepth_ + 1);
    TSNode statement = ts_node_child(ts_tree_root_node(&tree), 0);
    copy(ts_node_child(statement, 0), span.begin, parent);
  }

  /// The last of the children that a node has so far, or 0.
  uint32_t lastChildOf(uint32_t parent) const {
    auto child = static_cast<uint32_t>(entries_.size() - 1);
    while (child != parent && entries_[child].parent != parent)
      child = entries_[child].parent;
    return child == parent ? 0 : child;
  }

  /// Comments are left out. Tells whether the node's children are to be added.
  bool add(const TSTreeCursor &cursor, uint32_t parent, uint32_t offset) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    StringRef kind = ts_node_type(node);
    Span span = Span{ts_node_start_byte(node), ts_node_end_byte(node)}.shiftedBy(offset);
    if (kind.ends_with("comment")) {
      if (script_.text_.slice(span.begin, span.end).trim("/* \t").equals_insensitive("wgsl"))
        marked_ = script_.text_.find_first_not_of(" \t\r\n", span.end);
      return false;
    }
    if (StringRef outer = entries_[parent].kind;
        kind == "token_tree" &&
        (outer == "macro_invocation" ? addArgumentsOfMacro(span, parent)
                                     : outer == "token_tree" && addCallAmongTokens(span, parent)))
      return false;
    const char *field = ts_tree_cursor_current_field_name(&cursor);
    entries_.push_back(
        {.kind = kind,
         .field = field != nullptr ? field : "",
         .span = span,
         .parent = parent,
         .previous = lastChildOf(parent),
         .subtreeEnd = static_cast<uint32_t>(entries_.size() + 1),
         .function = Node(script_, parent).isFunction() ? parent : entries_[parent].function,
         .isNamed = ts_node_is_named(node),
         .isMarked = span.begin == marked_});
    return true;
  }

  Script &script_;
  std::vector<Script::Entry> &entries_;
  /// Where the text after the last `/* wgsl */` starts.
  size_t marked_ = StringRef::npos;
  unsigned macroDepth_ = 0;
  uint64_t bytesReadAgain_ = 0;
};

void parseSyntax(Script &script) { ScriptParser(script).run(); }

} // namespace wgsld::host

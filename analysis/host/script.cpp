#include "analysis/host/script.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <tree_sitter/api.h>

#include <chrono>

// NOLINTBEGIN(readability-identifier-naming): the grammars name these.
extern "C" const TSLanguage *tree_sitter_typescript();
extern "C" const TSLanguage *tree_sitter_tsx();
extern "C" const TSLanguage *tree_sitter_html();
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
      copy(ts_tree_root_node(tree.get()), span.begin);
    else
      script_.limitMet_ = "2 seconds of parsing";
  }

  void copy(TSNode root, uint32_t offset) {
    script_.hasSyntaxErrors_ |=
        ts_node_has_error(root) && ts_node_language(root) != tree_sitter_html();
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    auto release = llvm::make_scope_exit([&] { ts_tree_cursor_delete(&cursor); });
    for (uint32_t parent = 0;;) {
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

  /// Comments are left out.
  bool add(const TSTreeCursor &cursor, uint32_t parent, uint32_t offset) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    StringRef kind = ts_node_type(node);
    Span span = Span{ts_node_start_byte(node), ts_node_end_byte(node)}.shiftedBy(offset);
    if (kind == "comment") {
      if (script_.text_.slice(span.begin, span.end).trim("/* \t").equals_insensitive("wgsl"))
        marked_ = script_.text_.find_first_not_of(" \t\r\n", span.end);
      return false;
    }
    const char *field = ts_tree_cursor_current_field_name(&cursor);
    entries_.push_back(
        {.kind = kind,
         .field = field != nullptr ? field : "",
         .span = span,
         .parent = parent,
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
};

bool Script::isWorthParsing(StringRef text) {
  constexpr size_t smallSize = 20 << 10;
  constexpr size_t longestAverageLine = 500;
  auto hasShortLines = [&](char ending) {
    size_t lines = 0;
    for (size_t at = text.find(ending); at != StringRef::npos; at = text.find(ending, at + 1))
      if (text.size() <= longestAverageLine * ++lines)
        return true;
    return false;
  };
  return text.size() <= smallSize ||
         (text.size() <= maxSize && (hasShortLines('\n') || hasShortLines('\r')));
}

Script::Script(const SourceFile &file) : file_(file), text_(file.text()) {
  ScriptParser(*this).run();
  resolveScopes(*this);
}

llvm::ArrayRef<Node> Script::membersNamed(StringRef name) const {
  auto found = members_.find(name);
  return found == members_.end() ? llvm::ArrayRef<Node>() : llvm::ArrayRef(found->second);
}

StringRef Node::kind() const { return *this ? script_->entries_[index_].kind : ""; }
StringRef Node::field() const { return *this ? script_->entries_[index_].field : ""; }
Span Node::span() const { return *this ? script_->entries_[index_].span : Span(); }
SourceSpan Node::place() const { return {*this ? script_->file() : FileId(), span()}; }
StringRef Node::text() const { return *this ? script_->text_.slice(span().begin, span().end) : ""; }
bool Node::isMarked() const { return *this && script_->entries_[index_].isMarked; }
uint32_t Node::subtreeEnd() const { return *this ? script_->entries_[index_].subtreeEnd : 0; }

bool Node::isFunction() const {
  return is("arrow_function", "function_declaration", "function_expression", "method_definition",
            "generator_function", "generator_function_declaration");
}

bool Node::isWrapper() const {
  return is("parenthesized_expression", "await_expression", "as_expression", "satisfies_expression",
            "non_null_expression", "type_assertion");
}

Node Node::parent() const {
  return index_ == 0 ? Node() : Node(*script_, script_->entries_[index_].parent);
}

Node Node::function() const {
  uint32_t index = *this ? script_->entries_[index_].function : 0;
  return index == 0 ? Node() : Node(*script_, index);
}

Node Node::operator[](StringRef field) const {
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd)
    if (script_->entries_[child].field == field)
      return {*script_, child};
  return {};
}

llvm::SmallVector<Node, 4> Node::children() const {
  llvm::SmallVector<Node, 4> found;
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd)
    if (script_->entries_[child].isNamed)
      found.emplace_back(*script_, child);
  return found;
}

Node Node::firstChild() const {
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd)
    if (script_->entries_[child].isNamed)
      return {*script_, child};
  return {};
}

bool Node::hasElision() const {
  bool followsElement = false;
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd) {
    if (script_->entries_[child].kind == "," && !followsElement)
      return true;
    followsElement = script_->entries_[child].isNamed;
  }
  return false;
}

bool Node::hasToken(StringRef token) const {
  for (uint32_t child = index_ + 1; child < subtreeEnd();
       child = script_->entries_[child].subtreeEnd)
    if (!script_->entries_[child].isNamed && script_->entries_[child].kind == token)
      return true;
  return false;
}

bool Node::contains(Node other) const {
  return script_ == other.script_ && index_ <= other.index_ && other.index_ < subtreeEnd();
}

Node Node::innermost(Span held) const {
  uint32_t found = index_;
  for (uint32_t next = index_ + 1; next < Node(*script_, found).subtreeEnd();) {
    const Script::Entry &entry = script_->entries_[next];
    if (entry.isNamed && entry.span.contains(held))
      found = next++;
    else
      next = entry.subtreeEnd;
  }
  return {*script_, found};
}

Node Node::unwrapped() const {
  Node node = *this;
  while (node.isWrapper())
    node = node.is("type_assertion") ? node.children().back() : node.firstChild();
  return node;
}

} // namespace wgsld::host

// Random programs, with random blankspace and comments between their tokens.

#include "analysis/format/formatter.h"
#include "analysis/syntax/parse.h"
#include "analysis/syntax/token_stream.h"
#include "tests/analysis/marked_text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <catch2/catch.hpp>

#include <random>

namespace wgsld {
namespace {

/// The first choice of each rule does not recurse.
const llvm::StringMap<std::vector<llvm::StringRef>> grammar = {
    {"MODULE", {"DECL", "DECL MODULE", "DECL DECL MODULE"}},
    {"DECL",
     {"enable f16 , ;", "@ id ( 1 ) override NAME : TYPE = EXPR ;", "const NAME = EXPR ;",
      "struct S { @ size ( 4 , ) NAME : TYPE , NAME : TYPE COMMA } ;", "const_assert EXPR ;",
      "@ vertex fn NAME ( NAME : TYPE , NAME : TYPE COMMA ) -> TYPE BLOCK", "fn NAME ( ) BLOCK"}},
    {"BLOCK", {"{ }", "{ STMT }", "{ STMT STMT STMT }"}},
    {"STMT",
     {";", "var NAME : TYPE = EXPR ;", "* NAME [ EXPR ] += EXPR ;", "NAME -- ;", "return EXPR ;",
      "NAME ( ARGS ) ;", "if EXPR BLOCK else if ( EXPR ) BLOCK else BLOCK", "BLOCK",
      "for ( let NAME = EXPR ; EXPR ; NAME ++ ) BLOCK", "for ( ; ; ) BLOCK", "while EXPR BLOCK",
      "switch EXPR { case EXPR , EXPR COMMA : BLOCK default BLOCK }",
      "loop { STMT continuing { break if EXPR ; } }"}},
    {"EXPR", {"TERM", "SUM", "SUM", "SUM <= SUM && TERM && TERM", "TERM >> TERM"}},
    {"SUM", {"TERM", "TERM + SUM", "TERM * SUM", "TERM - SUM", "TERM -- SUM"}},
    {"TERM",
     {"NAME", "NAME", "1.5", "- TERM", "& TERM", "( EXPR )", "NAME ( ARGS ) . x", "NAME ( ARGS )",
      "array ( ARGS )", "NAME [ EXPR ] [ EXPR ]", "array ( 1 , - 20 , 300 , 4000 , 50000 COMMA )"}},
    {"ARGS", {"", "EXPR COMMA", "EXPR , EXPR COMMA", "TERM , TERM , TERM , TERM"}},
    {"TYPE", {"f32", "array < TYPE , 4 COMMA >"}},
    {"NAME", {"a", "größe", "a_rather_long_name"}},
    {"COMMA", {"", ","}},
};

class Generator {
public:
  explicit Generator(unsigned seed) : random_(seed) {}

  unsigned below(size_t limit) { return random_() % limit; }

  void expand(llvm::StringRef word, unsigned depth, std::string &text) {
    auto rule = grammar.find(word);
    if (rule == grammar.end()) {
      text += word;
      text += below(commentRarity_) == 0 ? comments[below(comments.size())]
                                         : blanks[below(blanks.size())];
      return;
    }
    llvm::StringRef choice = rule->second[depth == 0 ? 0 : below(rule->second.size())];
    for (llvm::StringRef part : llvm::split(choice, ' '))
      expand(part, depth - (depth > 0), text);
  }

private:
  static constexpr std::array blanks = {" ", " ", " ", " ", " \t ", "\n", "\r\n", " \n\n\n  "};
  static constexpr std::array comments = {" // a\n",    "\n// b\n",   " /* c */ ",
                                          "\n/* d */ ", " /* e */\n", " /* f\n/* g */ */ "};

  std::mt19937 random_;
  unsigned commentRarity_ = 4U << below(8);
};

/// The tokens, but for trailing commas.
std::vector<std::string> tokensOf(llvm::StringRef text) {
  SymbolTable symbols;
  TokenStream tokens(text, symbols);
  std::vector<std::string> found;
  for (; tokens.next().kind != TokenKind::EndOfText; tokens.advance()) {
    llvm::StringRef spelled = text.slice(tokens.next().span.begin, tokens.next().span.end);
    if (!found.empty() && found.back() == "," && llvm::StringRef(") > } ; :").contains(spelled))
      found.pop_back();
    found.push_back(spelled.str());
  }
  return found;
}

std::string withoutBlanksAndCommas(std::string text) {
  std::erase_if(text, [](char c) { return llvm::isSpace(c) || c == ','; });
  return text;
}

bool parses(llvm::StringRef text) {
  SymbolTable symbols;
  while (!text.empty()) {
    Tree tree = parseDeclaration(text, symbols);
    if (!tree.errors.empty())
      return false;
    text = text.drop_front(tree.length);
  }
  return true;
}

std::string checkKeepsMeaning(const std::string &text, const FormatOptions &options,
                              std::optional<Span> within = std::nullopt) {
  std::string formatted = applyEdits(text, formatText(text, options, within));
  INFO(text << "\nbecame\n" << formatted);
  REQUIRE(withoutBlanksAndCommas(formatted) == withoutBlanksAndCommas(text));
  REQUIRE(tokensOf(formatted) == tokensOf(text));
  REQUIRE(parses(formatted) == parses(text));
  return formatted;
}

TEST_CASE("formatting keeps tokens and comments, and is idempotent") {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    Generator generator(seed);
    std::string text;
    generator.expand("MODULE", 11, text);
    FormatOptions options{1 + generator.below(4), generator.below(4) == 0,
                          10 + generator.below(100)};
    INFO("seed " << seed << ", width " << options.lineWidth);
    REQUIRE(parses(text));
    std::string formatted = checkKeepsMeaning(text, options);
    for (const TextEdit &edit : formatText(formatted, options))
      FAIL("a second run changes the marked gap:\n" << mark(formatted, edit.span));

    uint32_t begin = generator.below(text.size());
    checkKeepsMeaning(text, options, Span{begin, begin + generator.below(text.size() - begin)});
    checkKeepsMeaning(text.erase(begin, 1 + generator.below(8)), options);
  }
}

TEST_CASE("long and deep input is formatted") {
  auto repeat = [](const std::string &part, unsigned count) {
    return llvm::join(std::vector(count, part), "");
  };
  for (const std::string &text : {
           "const a=array(" + repeat("1,", 30000) + ");",
           "const a=f(" + repeat("b/**/,", 30000) + ");",
           "fn f(){" + repeat("g();//\n", 30000) + "}",
           "const a=" + repeat("b+", 500) + "b;",
           "const a=" + repeat("f(b,", 120) + repeat(")", 120) + ";",
           "const a=1;const b=" + repeat("(", 30000),
       })
    CHECK(checkKeepsMeaning(text, {}).starts_with(text[0] == 'f' ? "fn f() {" : "const a ="));
}

} // namespace
} // namespace wgsld

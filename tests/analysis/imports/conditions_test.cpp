// Which branches the flags choose, and which flags choose a branch.

#include "analysis/imports/flag_cover.h"
#include "tests/analysis/imports/fixture.h"

namespace wgsld::imports {
namespace {

using llvm::StringRef;
using testing::DialectFixture;
using testing::flagsFrom;

std::string spellParsed(StringRef text) {
  std::optional<Flag> flag = parseFlag(text);
  return flag ? spell(*flag) : "none";
}

TEST_CASE("a flag is a boolean or a whole number") {
  CHECK(spellParsed("") == "true");
  CHECK(spellParsed("false") == "false");
  CHECK(spellParsed("0") == "0");
  CHECK(spellParsed("16u") == "16");
  CHECK(spellParsed("-3") == "-3");
  CHECK(spellParsed("1.5") == "none");
  CHECK(spellParsed("yes") == "none");
}

/// `condition` is an `@if` of WESL's, or a directive of naga_oil's.
std::string verdictOn(const std::string &condition, StringRef flags) {
  bool isWesl = condition.starts_with('@');
  DialectFixture fixture(isWesl ? Dialect::Wesl : Dialect::NagaOil,
                         condition + (isWesl ? " const a = 1;" : "\n#endif"));
  std::optional<bool> verdict = decide(fixture.file.branches.at(0).condition, flagsFrom(flags));
  return !verdict ? "open" : *verdict ? "true" : "false";
}

TEST_CASE("a condition is open only if an unset flag could change it") {
  CHECK(verdictOn("@if(A)", "") == "open");
  CHECK(verdictOn("@if(!A)", "A=false") == "true");
  CHECK(verdictOn("@if(A && B)", "A") == "open");
  CHECK(verdictOn("@if(A && B)", "B=false") == "false");
  CHECK(verdictOn("@if(A || B)", "B") == "true");
  CHECK(verdictOn("@if(A || B && C)", "A C=false") == "true");
  CHECK(verdictOn("@if((A || B) && C)", "A C=false") == "false");
  CHECK(verdictOn("@if(false && A)", "") == "false");
}

TEST_CASE("naga_oil asks whether a flag is defined, or compares it") {
  CHECK(verdictOn("#ifdef N", "N=0") == "true");
  CHECK(verdictOn("#ifdef A", "A=false") == "false");
  CHECK(verdictOn("#ifndef A", "A") == "false");
  CHECK(verdictOn("#ifdef 0", "") == "false");
  CHECK(verdictOn("#if N == 2", "") == "open");
  CHECK(verdictOn("#if N == 2", "N=2") == "true");
  CHECK(verdictOn("#if N != 2", "N=2") == "false");
  CHECK(verdictOn("#if N < 2", "N=2") == "false");
  CHECK(verdictOn("#if N <= 2", "N=2") == "true");
  CHECK(verdictOn("#if N > 2", "N=3") == "true");
  CHECK(verdictOn("#if N >= 2", "N=1") == "false");
  CHECK(verdictOn("#if A == true", "A") == "true");
}

/// Each branch begins with a letter of its own.
constexpr StringRef chains = "#ifdef A\na\n#ifdef B\nb\n#endif\n"
                             "#else ifdef C\nc\n#else\nd\n#ifdef A\ne\n#endif\n#endif\n";

std::string lettersOf(const DialectFile &file, const llvm::BitVector &branches) {
  std::string letters;
  for (unsigned index : branches.set_bits())
    letters += file.text.substr(file.branches[index].body.begin).ltrim().front();
  return letters;
}

std::string activeUnder(StringRef text, StringRef flags) {
  DialectFixture fixture(Dialect::NagaOil, text);
  const DialectFile &file = fixture.file;
  return lettersOf(file, activeBranches(file.branches, file.defaultAssignment(flagsFrom(flags))));
}

TEST_CASE("the first branch whose condition holds is active, if the one around it is") {
  CHECK(activeUnder(chains, "") == "d");
  CHECK(activeUnder(chains, "A") == "a");
  CHECK(activeUnder(chains, "A B C") == "ab");
  CHECK(activeUnder(chains, "B C") == "c");
}

TEST_CASE("a #define counts only if its own branch is active") {
  StringRef text = "#ifdef A\na\n#define N 2\n#endif\n#if N == 2\nb\n#endif";
  CHECK(activeUnder(text, "").empty());
  CHECK(activeUnder(text, "A") == "ab");

  DialectFixture fixture(Dialect::NagaOil, text);
  CHECK(fixture.file.openAssignment(flagsFrom("A N=1")).flags.at("N").value == 2);
  CHECK(fixture.file.openAssignment(flagsFrom("A=false N=1")).flags.at("N").value == 1);
  CHECK_FALSE(fixture.file.openAssignment(flagsFrom("N=1")).flags.contains("N"));
}

TEST_CASE("a branch is undecided if it or an alternative before it tests an unset flag") {
  DialectFixture fixture(Dialect::NagaOil, chains);
  auto undecided = [&](StringRef flags) {
    return lettersOf(fixture.file, undecidedBranches(fixture.file.branches, flagsFrom(flags)));
  };
  CHECK(undecided("") == "abcde");
  CHECK(undecided("A=false") == "bcd");
  CHECK(undecided("A B C").empty());
}

/// The branches that are active once the one with this letter is.
std::string activeWith(char letter, StringRef flags) {
  DialectFixture fixture(Dialect::NagaOil, chains);
  const DialectFile &file = fixture.file;
  uint32_t offset = chains.find(std::string{'\n', letter, '\n'}) + 1;
  Demand demand{file.branches, branchAt(file.branches, offset)};
  std::optional<Assignment> found = satisfy(demand, {flagsFrom(flags)});
  return found ? lettersOf(file, activeBranches(file.branches, *found)) : "impossible";
}

TEST_CASE("a branch is made active by changing only the tests in its way") {
  CHECK(activeWith('a', "") == "a");
  CHECK(activeWith('a', "B") == "ab");
  CHECK(activeWith('b', "") == "ab");
  CHECK(activeWith('c', "A B") == "c");
  CHECK(activeWith('d', "A C") == "d");
  CHECK(activeWith('e', "") == "impossible");
}

TEST_CASE("a flag cover takes each branch that can be taken") {
  DialectFixture fixture(Dialect::NagaOil, chains);
  const DialectFile &file = fixture.file;
  FlagCover cover(file, {});
  auto covered = [&] {
    llvm::BitVector all;
    for (const Assignment &each : cover.assignments())
      all |= activeBranches(file.branches, each);
    return lettersOf(file, all);
  };
  CHECK(covered() == "abd");
  for (const Branch &branch : file.branches)
    cover.coverOffset(branch.body.begin + 1);
  CHECK(covered() == "abcd");
  CHECK(cover.isComplete());
}

/// `count` branches, each of which holds the word `x`.
std::string manyBranches(int count, bool areAlternatives) {
  std::string text;
  for (int index = 0; index < count; ++index)
    text += (index == 0        ? "#ifdef F"
             : areAlternatives ? "#else ifdef F"
                               : "#endif\n#ifdef F") +
            std::to_string(index) + "\nx\n";
  return text + "#endif\n";
}

TEST_CASE("a flag cover grows with the alternatives, not with the combinations") {
  auto sizeOfCover = [](const std::string &text) {
    DialectFixture fixture(Dialect::NagaOil, text);
    FlagCover cover(fixture.file, {});
    for (Span word : findWords(text, {"x"}))
      cover.coverOffset(word.begin);
    return cover.isComplete() ? std::to_string(cover.assignments().size()) : "too many";
  };
  // Two to start with, and one more for each branch with the other flags false.
  CHECK(sizeOfCover(manyBranches(20, false)) == "22");
  CHECK(sizeOfCover(manyBranches(20, true)) == "41");
  CHECK(sizeOfCover(manyBranches(300, false)) == "too many");
}

} // namespace
} // namespace wgsld::imports

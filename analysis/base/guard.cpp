#include "analysis/base/guard.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

constexpr char testSeparator = '\x1F';

/// Guards are compared at nearly every name of a function, so this allocates nothing.
bool anyTest(llvm::StringRef tests, auto predicate) {
  while (!tests.empty()) {
    size_t end = std::min(tests.find(testSeparator), tests.size());
    if (predicate(tests.take_front(end)))
      return true;
    tests = tests.substr(end + 1);
  }
  return false;
}

llvm::SmallVector<llvm::StringRef> testsIn(llvm::StringRef tests) {
  llvm::SmallVector<llvm::StringRef> found;
  tests.split(found, testSeparator, /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return found;
}

std::string oppositeOf(llvm::StringRef test) {
  return test.consume_front("!") ? test.str() : ("!" + test).str();
}

bool areOpposite(llvm::StringRef first, llvm::StringRef second) {
  return first.consume_front("!") != second.consume_front("!") && first == second;
}

} // namespace

bool Guard::has(llvm::StringRef test) const {
  return anyTest(tests_, [&](llvm::StringRef own) { return own == test; });
}

bool Guard::holdsByDefault() const {
  return !anyTest(tests_, [](llvm::StringRef test) { return !test.starts_with("!"); });
}

bool Guard::implies(const Guard &other) const {
  return !anyTest(other.tests_, [&](llvm::StringRef test) { return !has(test); });
}

bool Guard::excludes(const Guard &other) const {
  return !isAlways() && anyTest(other.tests_, [&](llvm::StringRef test) {
    return anyTest(tests_, [&](llvm::StringRef own) { return areOpposite(own, test); });
  });
}

void Guard::add(llvm::StringRef test, bool passes) {
  std::string added = passes ? test.str() : oppositeOf(test);
  if (!has(added))
    tests_.append(added).push_back(testSeparator);
}

void Guard::add(const Guard &other) {
  for (llvm::StringRef test : testsIn(other.tests_))
    add(test);
}

std::string Guard::describe() const {
  llvm::SmallVector<std::string> phrases;
  for (llvm::StringRef test : testsIn(tests_)) {
    bool isNegated = test.consume_front("!");
    phrases.push_back(format("{0}`{1}`", isNegated ? "not " : "", excerpt(test.rtrim())));
  }
  return llvm::join(phrases, " and ");
}

} // namespace wgsld

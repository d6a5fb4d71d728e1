// A word may mean something else under other flags, because another declaration or import of some
// name is then active. This finds those *rivals*, and has a flag cover take each of them.

#pragma once

#include "analysis/ide/words.h"
#include "analysis/imports/flag_cover.h"
#include "analysis/imports/linked_shader.h"

namespace wgsld {

class Rivals {
public:
  Rivals(Sources &sources, const imports::Setup &setup, imports::FlagCover &cover)
      : sources_(sources), setup_(setup), cover_(cover) {}

  /// For a name in the root of a link: the locals that could hide it.
  void coverLocals(imports::LinkedShader &link, uint32_t offset, llvm::StringRef name);
  /// For a member in the root of a link: all that decides the type whose member it is.
  void coverTypeSources(imports::LinkedShader &link, uint32_t offset, NodeRef access);

private:
  /// The word that is asked about.
  struct Question {
    imports::LinkedShader &link;
    imports::Demand isActive;
    llvm::DenseSet<std::pair<const Declaration *, NodeId>> followed;
    std::vector<NodeRef> pending;
  };

  static Question ask(imports::LinkedShader &link, uint32_t offset);
  const imports::DialectFile &fileOf(FileId file);
  void follow(Question &question, NodeRef expression);
  void followName(Question &question, NodeRef identifier);
  void followMember(Question &question, NodeRef access);
  void coverWithinItem(Question &question, SourceOffset inItem, llvm::StringRef name);
  void coverAtModuleScope(Question &question, SourceSpan use);
  void coverEach(Question &question, const std::vector<imports::Demand> &rivals);

  Sources &sources_;
  const imports::Setup &setup_;
  imports::FlagCover &cover_;
  /// The word's branch, with the file and branch of each rival.
  std::set<std::pair<uint32_t, std::vector<std::pair<const void *, uint32_t>>>> covered_;
};

} // namespace wgsld

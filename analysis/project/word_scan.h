// Asks what each word with some spelling means, one file or shader at a time, and ties it to that.

#pragma once

#include "analysis/project/occurrences.h"
#include "analysis/project/rivals.h"
#include "analysis/project/ties.h"

namespace wgsld {

class WordScan {
public:
  WordScan(Project &project, llvm::StringRef name, SearchExtent extent)
      : project_(project), name_(name), extent_(extent) {}

  /// In all its shaders and branches, and in the descriptors that name its declarations.
  void scanFile(FileId file);

  /// What has been found of the words that are tied to one.
  Occurrences collect(SourceSpan origin);

  Ties ties;

private:
  using Node = Ties::Node;
  using ObstacleKind = Occurrences::Obstacle::Kind;

  /// A word that may be an occurrence, for all that is known.
  struct UnclearWord {
    bool isMember = false;
    /// The declaration that it is in.
    Span item;
  };

  /// Which names of a shader text that is out of sight may use.
  struct Exposure {
    bool ofModuleScope = false;
    /// In a function with a gap.
    bool ofLocals = false;
  };

  /// The scan of one file with imports.
  struct DialectScan {
    const imports::DialectFile &file;
    imports::Resolver resolver;
    Rivals rivals;
    /// The words in imports and paths, which need no shader to be understood.
    std::set<Span> inPaths;
    std::set<Span> understood;
  };

  // word_scan_links.cpp
  void scanDialect(const imports::LinkedShader &configured);
  void scanImport(DialectScan &scan, const imports::Import &import);
  void scanPath(DialectScan &scan, const imports::Path &path);
  /// Returns false if no file declares the item at that path.
  bool tieToDeclarers(DialectScan &scan, llvm::ArrayRef<imports::WrittenName> path,
                      SourceSpan word);
  /// Scans a link for each assignment. Returns false if a search of one file stops short.
  bool scanCover(DialectScan &scan, const imports::LinkedShader &configured,
                 const imports::FlagCover &cover);
  void scanLink(DialectScan &scan, imports::LinkedShader &link);
  void scanLinkedWord(DialectScan &scan, imports::LinkedShader &link, const Word &word,
                      SourceSpan place);
  void tieToModuleScope(DialectScan &scan, SourceSpan place);
  void noteUnclear(const DialectScan &scan, const imports::Variant &configured, Span word);

  // word_scan.cpp
  void scanDescriptors(FileId file);
  void scanShader(Shader &shader);
  static bool isMember(const Word &word);
  using Visitor = llvm::function_ref<void(const Word &, SourceSpan place)>;
  /// Visits the words of a shader that are written with the name, in one file or in any.
  void forEachWord(Shader &shader, FileId only, Visitor visit);
  /// Returns false if the type that it is a member of is unknown.
  bool tieMember(Shader &shader, const Word &word, SourceSpan place);
  void tieDeclaration(Shader &shader, const Word &word, SourceSpan place);
  void tieToName(Shader &shader, SourceSpan place, const NodeRef &declared);
  void tieToRivals(Shader &shader, const Word &use, SourceSpan place);
  void noteUnseenUsers(Shader &shader, const Word &declared, SourceSpan place);
  void noteRuledOutWords(const Shader &shader);
  void addWord(SourceSpan place, Reference::Role role);
  std::optional<Occurrences::Obstacle> findObstacle(const Node &origin, bool isLocal);

  Project &project_;
  llvm::StringRef name_;
  SearchExtent extent_;

  std::set<const Shader *> scannedShaders_;
  std::set<const host::Mention *> scannedMentions_;
  std::vector<Recipe> recipes_;
  std::map<SourceSpan, Reference::Role> words_;
  std::vector<std::pair<SourceSpan, DescriptorWord>> mentions_;
  /// Each alias, by the word that it stands for.
  std::map<SourceSpan, SourceSpan> aliases_;
  std::set<PipelineName> pipelineNames_;
  std::vector<Occurrences::Obstacle> obstacles_;
  std::map<SourceSpan, UnclearWord> unclear_;
  /// The words in branches that a template leaves out.
  std::set<SourceSpan> ruledOut_;
  std::map<const Shader *, Exposure> exposures_;
  FileId unfinished_;
};

} // namespace wgsld

#pragma once

#include "analysis/project/project.h"
#include "server/workspace/packages.h"
#include "server/workspace/positions.h"
#include "server/workspace/user_index.h"

namespace wgsld {

/// All that an editor's session or a command works on: the file table, what the files' places and
/// settings say about them, and the project that they make. One thread at a time may use it.
class Workspace final : public ProjectLayout {
public:
  Workspace(FileSystem &disk, UserFolders user, protocol::PositionEncoding encoding)
      : files(disk), positions(files, encoding), places(files, std::move(user)) {}

  /// The id under which to open a document. Its path is empty if it has none.
  FileId idForDocument(llvm::StringRef path);
  /// Has a text stand for a file, under the path that the user knows it by.
  void open(SourceFile contents, llvm::StringRef givenPath);
  void close(FileId file);

  /// Asks the disk about the files that the results for one depend on. Tells if any has changed.
  bool recheckAround(FileId file);
  /// Frees what no open file needs.
  void trim();

  /// Of a shader file. Unlike its setup, this needs no search for packages.
  imports::Dialect dialectOf(FileId file);

  /// Whether the settings of `user` keep a file out of searches.
  bool isExcluded(FileId file, FileId user);

  /// As the project has them, and for a `wgsld.toml` its problems.
  std::vector<SourceDiagnostic> diagnostics(FileId file);

  // configuration_problems.cpp
  /// Those of the settings and manifests that hold for a file.
  std::vector<SourceDiagnostic> configurationProblems(FileId file);

  // What the project asks.
  const imports::Setup &setupOf(FileId file) override { return setups_(file); }
  bool silences(FileId file, DiagnosticKind advice) override;
  const Join &joinOf(FileId file) override { return joins_(file); }
  std::optional<SourceAction> addSetting(FileId file,
                                         const NewSetting &setting) override; // settings_edits.cpp
  const Users &usersOf(FileId file) override { return users.usersOf(file); }
  void finishSearch(FileId file) override;
  std::vector<FileId> shaderFilesAround(FileId file) override;
  std::vector<FileId> hostsAround(FileId host) override;
  std::vector<FileId> shaderHostsAround(FileId file) override;
  bool isDependency(FileId file, FileId user) override;

  // Each uses only those before it.
  FileTable files;
  Positions positions;
  Places places;
  SettingsStore settings{files, places};
  ManifestStore<WeslManifest> weslManifests{files, "wesl.toml"};
  Folders folders{files, places, settings, weslManifests};
  Cargo cargo{files, places};
  Packages packages{files, places, folders, cargo, weslManifests};
  ManifestStore<PackageManifest> pythonManifests{files, "pyproject.toml"};
  PlainFiles plainFiles{files};
  UserIndex users{files, places, settings, folders, plainFiles};
  Project project{files, *this};

private:
  // setup.cpp
  std::vector<std::string> enginesAround(llvm::StringRef folder);
  Target targetOf(const SourceFile &file, llvm::ArrayRef<std::string> engines);
  imports::Dialect chooseDialect(const SourceFile &file, const imports::Setup &setup);
  imports::Setup findSetupWithoutPackages(const SourceFile &file);
  imports::Setup findSetup(FileId file);

  Join findJoin(FileId file);
  std::vector<SourceDiagnostic> findSettingsProblems(llvm::StringRef folder);
  std::vector<SourceDiagnostic> findManifestProblems(llvm::StringRef folder);

  Memo<FileId, imports::Setup> setups_{[this](FileId file) { return findSetup(file); }};
  Memo<std::string, std::vector<std::string>> engines_{
      [this](const std::string &folder) { return enginesAround(folder); }};
  Memo<FileId, Join> joins_{[this](FileId file) { return findJoin(file); }};
  /// By the folder of a `wgsld.toml`.
  Memo<std::string, std::vector<SourceDiagnostic>> settingsProblems_{
      [this](const std::string &folder) { return findSettingsProblems(folder); }};
  /// By the folder of a shader.
  Memo<std::string, std::vector<SourceDiagnostic>> manifestProblems_{
      [this](const std::string &folder) { return findManifestProblems(folder); }};
};

} // namespace wgsld

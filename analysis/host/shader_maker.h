// Makes the shaders of the texts that a search finds. It keeps a record of that, and of each time
// that the search looked into a text, so that `typing.h` can tell what an edit of a text changes.

#pragma once

#include "analysis/host/value.h"
#include "analysis/templates/shaders.h"

#include <map>

namespace wgsld::host {

struct TextRecord {
  /// A text that has become shaders.
  struct Making {
    /// `other` is the text, or one that takes its place.
    templates::WrittenShader describe(const TextView &other) const {
      return {.view = other, .trust = trust, .isPassedAsIs = isPassedAsIs, .receiver = receiver};
    }

    std::shared_ptr<const TextView> view;
    Trust trust = Trust::Exact;
    bool isPassedAsIs = false;
    std::string receiver;
    /// Some may have come from an earlier making too.
    llvm::SmallVector<Shader *, 1> shaders;
    /// The files that it includes.
    std::vector<FileId> pasted;
  };

  /// A text that the search has looked into.
  struct Look {
    std::shared_ptr<const TextView> view;
    /// All that it asked of the text. Null if any byte may have mattered.
    bool (*question)(llvm::StringRef) = nullptr;
  };

  std::vector<Making> makings;
  std::vector<Look> looks;
};

class ShaderMaker {
public:
  ShaderMaker(Sources &sources, const imports::Setup &setup,
              std::vector<std::unique_ptr<Shader>> &shaders)
      : sources_(sources), setup_(setup), shaders_(shaders) {}

  /// Adds the shaders that a text makes, unless they are there already. Gives the first, or null.
  /// `receiver` is as `ShaderText` has it.
  Shader *add(const Text &text, Trust trust, bool reachesCompiler = false,
              llvm::StringRef receiver = "");
  const std::vector<std::unique_ptr<Shader>> &shaders() const { return shaders_; }

  // Whatever a search decides by the content of a text, it must learn through one of these.
  llvm::StringRef read(std::shared_ptr<const TextView> view);
  bool ask(std::shared_ptr<const TextView> view, bool (*question)(llvm::StringRef));

  TextRecord takeRecord() { return std::move(record_); }

private:
  Shader *keepUnlessKnown(std::unique_ptr<Shader> shader);

  Sources &sources_;
  const imports::Setup &setup_;
  std::vector<std::unique_ptr<Shader>> &shaders_;
  /// By where they start, and a hash of their text.
  std::map<std::pair<SourceSpan, size_t>, std::vector<Shader *>> similar_;
  TextRecord record_;
};

} // namespace wgsld::host

#include "server/report/report.h"

#include <nlohmann/json.hpp>

namespace wgsld {
namespace {

using Json = nlohmann::ordered_json;

void addPlace(Json &object, const FileSpan &place) {
  protocol::Range range = place.range();
  object["line"] = range.start.line + 1;
  object["column"] = range.start.character + 1;
  object["endLine"] = range.end.line + 1;
  object["endColumn"] = range.end.character + 1;
}

class JsonReport final : public Report {
public:
  explicit JsonReport(llvm::raw_ostream &out) : out_(out) {}

  void add(const FileDiagnostic &diagnostic) override {
    Json object;
    object["file"] = diagnostic.place.file->name;
    addPlace(object, diagnostic.place);
    object["severity"] = nameOf(diagnostic.severity).str();
    object["code"] = describe(diagnostic.kind).code.str();
    object["message"] = diagnostic.message;
    for (const FileNote &note : diagnostic.notes) {
      Json &entry = object["notes"].emplace_back();
      if (note.place.file != diagnostic.place.file)
        entry["file"] = note.place.file->name;
      addPlace(entry, note.place);
      entry["message"] = note.message;
    }
    if (!diagnostic.help.empty())
      object["help"] = diagnostic.help;

    // A file's name need not be UTF-8.
    out_ << (std::exchange(isEmpty_, false) ? "[\n  " : ",\n  ")
         << object.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
  }

  void finish() override { out_ << (isEmpty_ ? "[]\n" : "\n]\n"); }

private:
  llvm::raw_ostream &out_;
  bool isEmpty_ = true;
};

} // namespace

std::unique_ptr<Report> makeJsonReport(llvm::raw_ostream &out) {
  return std::make_unique<JsonReport>(out);
}

} // namespace wgsld

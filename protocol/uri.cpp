#include "protocol/uri.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::protocol {
namespace {

using llvm::StringRef;

/// A `%` that starts no escape stands for itself.
std::string percentDecode(StringRef text) {
  if (!text.contains('%'))
    return text.str();
  std::string decoded;
  decoded.reserve(text.size());
  for (size_t at = 0; at < text.size(); ++at) {
    uint8_t byte = text[at];
    if (byte == '%' && at + 2 < text.size() &&
        llvm::tryGetHexFromNibbles(text[at + 1], text[at + 2], byte))
      at += 2;
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

bool startsWithDrive(StringRef path) {
  return path.size() >= 2 && llvm::isAlpha(path[0]) && path[1] == ':' &&
         (path.size() == 2 || path[2] == '/');
}

} // namespace

std::optional<std::string> pathOfUri(StringRef uri) {
  if (!uri.consume_front_insensitive("file:"))
    return std::nullopt;
  // Any other host stays, and makes a UNC path.
  if (uri.starts_with("///"))
    uri.consume_front("//");
  else if (uri.starts_with_insensitive("//localhost/"))
    uri.consume_front_insensitive("//localhost");

  std::string path = percentDecode(uri);
  if (!path.starts_with('/') || path.find('\0') != std::string::npos)
    return std::nullopt;
  if (StringRef rest = StringRef(path).ltrim('/'); startsWithDrive(rest))
    return llvm::toLower(rest.front()) + rest.drop_front().str();
  if (StringRef(path).starts_with("//")) {
    StringRef server = StringRef(path).take_front(path.find('/', 2));
    return server.lower() + path.substr(server.size());
  }
  return path;
}

std::string uriOfPath(StringRef path) {
  if (startsWithDrive(path))
    return "file:///" + percentEncode(path);
  return (path.starts_with("//") ? "file:" : "file://") + percentEncode(path);
}

std::string percentEncode(StringRef path) {
  std::string encoded;
  for (char byte : path) {
    if (llvm::isAlnum(byte) || StringRef("/-._~").contains(byte))
      encoded += byte;
    else
      encoded.append("%").append(llvm::toHex(StringRef(&byte, 1)));
  }
  return encoded;
}

std::string documentKey(StringRef uri) {
  if (std::optional<std::string> path = pathOfUri(uri))
    return documentKeyOfPath(*path);
  return percentDecode(uri);
}

std::string documentKeyOfPath(StringRef path) { return std::string("file:").append(path); }

} // namespace wgsld::protocol

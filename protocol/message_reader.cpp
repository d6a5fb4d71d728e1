#include "protocol/message_reader.h"

namespace wgsld::protocol {
namespace {

/// About what a short message takes once it is parsed.
constexpr size_t bytesOfParsedForm = 1 << 10;

bool isExit(const Message &message) {
  const auto *notification = std::get_if<Notification>(&message);
  return notification && notification->method == "exit";
}

/// Adds the length of the message's text to `bytes`.
std::optional<Message> parseNext(llvm::function_ref<std::optional<std::string>()> nextBody,
                                 size_t &bytes) {
  try {
    std::optional<std::string> body = nextBody();
    if (!body)
      return std::nullopt;
    bytes += body->size();
    return parseMessage(std::move(*body));
  } catch (const Error &error) {
    return MalformedMessage{{}, error};
  } catch (const std::bad_alloc &) {
    return MalformedMessage{{}, Error(ErrorCode::InternalError, "out of memory")};
  }
}

} // namespace

Burst MessageReader::readStream(llvm::StringRef bytes) {
  Burst burst{.isLast = bytes.empty()};
  while (!bytes.empty() && !burst.isLast)
    add([&] { return frames_.next(bytes); }, burst);
  return burst;
}

Burst MessageReader::readBody(std::string body) {
  Burst burst;
  add([&] { return std::move(body); }, burst);
  return burst;
}

void MessageReader::add(llvm::function_ref<std::optional<std::string>()> nextBody, Burst &burst) {
  std::optional<Message> message = parseNext(nextBody, burst.bytes);
  if (!message)
    return;
  if (isExit(*message)) {
    burst.isLast = true;
    return;
  }
  cancellations_.observe(*message);
  burst.messages.push_back(std::move(*message));
  burst.bytes += bytesOfParsedForm;
}

} // namespace wgsld::protocol

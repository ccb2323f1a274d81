#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "io/descriptor.hpp"

namespace tandem::detail::test {

struct Reply {
  int status = 0;
  std::map<std::string, std::string> headers;
  std::string body;
};

enum class Opcode : std::uint8_t {
  continuation = 0,
  text = 1,
  binary = 2,
  reserved = 3,
  close = 8,
  ping = 9,
  pong = 10,
};

struct WebFrame {
  Opcode opcode{};
  std::string payload;
};

/// A masked frame, as a client sends it.
std::string frame(Opcode opcode, const std::string& payload, bool last = true);

/// Speaks HTTP and WebSocket to a port of loopback, rightly or wrongly, with none of the server's
/// code. A read throws if the connection ends first.
class RawClient {
 public:
  /// `while_waiting` runs a server that is on the same thread.
  explicit RawClient(int port, std::function<void()> while_waiting = [] {});

  /// False if the connection has ended.
  bool write(std::string_view bytes);
  void stop_writing();

  /// `headers` are whole lines.
  Reply get(const std::string& target, const std::string& headers = "");
  Reply read_reply(bool has_body = true);

  Reply upgrade(const std::string& target, const std::string& headers = "");
  /// Whether a read would find something, or the end, without waiting.
  bool has_input() const;
  WebFrame read_frame();
  /// Skips to the close frame. Gives its code, a space and its text.
  std::string read_close();

  /// Waits for the server to hang up, and gives what was left unread.
  std::string read_to_end();

 private:
  bool receive_more();
  void await_more();
  std::string take(std::size_t count);

  host::Descriptor socket_;
  std::function<void()> while_waiting_;
  std::string received_;
};

}  // namespace tandem::detail::test

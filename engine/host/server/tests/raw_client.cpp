#include "raw_client.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <stdexcept>

#include "process.hpp"

namespace tandem::detail::test {
namespace {

std::size_t big_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (const unsigned char byte : bytes) value = (value << 8) | byte;
  return value;
}

}  // namespace

std::string frame(Opcode opcode, const std::string& payload, bool last) {
  const std::string mask = "\x12\x34\x56\x78";
  const std::size_t size = payload.size();
  std::string bytes(1, static_cast<char>((last ? 0x80 : 0) | static_cast<int>(opcode)));
  if (size < 126) {
    bytes += static_cast<char>(0x80 | size);
  } else {
    const bool huge = size > 0xffff;
    bytes += huge ? '\xff' : '\xfe';
    for (int shift = huge ? 56 : 8; shift >= 0; shift -= 8)
      bytes += static_cast<char>(size >> shift);
  }
  bytes += mask;
  for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(payload[i] ^ mask[i % 4]);
  return bytes;
}

RawClient::RawClient(int port, std::function<void()> while_waiting)
    : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)),
      while_waiting_(std::move(while_waiting)) {
  const int on = 1;
  ::setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<std::uint16_t>(port)),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::runtime_error("cannot connect");
  }
}

bool RawClient::write(std::string_view bytes) {
  eventually([&] {
    const ssize_t sent =
        ::send(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN) return true;
    if (sent > 0) bytes.remove_prefix(sent);
    while_waiting_();
    return bytes.empty();
  });
  return bytes.empty();
}

void RawClient::stop_writing() { ::shutdown(socket_.get(), SHUT_WR); }

bool RawClient::receive_more() {
  std::array<char, 65536> chunk;
  ssize_t count = 0;
  const bool answered = eventually([&] {
    while_waiting_();
    count = ::recv(socket_.get(), chunk.data(), chunk.size(), MSG_DONTWAIT);
    return count >= 0 || errno != EAGAIN;
  });
  if (!answered) throw std::runtime_error("the server is silent");
  if (count > 0) received_.append(chunk.data(), count);
  return count > 0;
}

void RawClient::await_more() {
  if (!receive_more()) throw std::runtime_error("the server hung up");
}

std::string RawClient::take(std::size_t count) {
  while (received_.size() < count) await_more();
  std::string taken = received_.substr(0, count);
  received_.erase(0, count);
  return taken;
}

Reply RawClient::get(const std::string& target, const std::string& headers) {
  write("GET " + target + " HTTP/1.1\r\nHost: 127.0.0.1\r\n" + headers + "\r\n");
  return read_reply();
}

Reply RawClient::read_reply(bool has_body) {
  const auto take_line = [this] {
    while (received_.find("\r\n") == std::string::npos) await_more();
    std::string line = take(received_.find("\r\n"));
    take(2);
    return line;
  };
  const std::string status_line = take_line();
  if (!status_line.starts_with("HTTP/1.1 ")) throw std::runtime_error("not HTTP: " + status_line);
  Reply reply{.status = std::stoi(status_line.substr(9))};
  for (std::string line = take_line(); !line.empty(); line = take_line()) {
    reply.headers[line.substr(0, line.find(':'))] = line.substr(line.find(':') + 2);
  }
  if (has_body && reply.status != 304 && reply.headers.contains("Content-Length")) {
    reply.body = take(std::stoul(reply.headers["Content-Length"]));
  }
  return reply;
}

Reply RawClient::upgrade(const std::string& target, const std::string& headers) {
  return get(target,
             "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
             "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n" +
                 headers);
}

bool RawClient::has_input() const {
  pollfd readable{.fd = socket_.get(), .events = POLLIN};
  return !received_.empty() || ::poll(&readable, 1, 0) > 0;
}

WebFrame RawClient::read_frame() {
  const std::size_t first = big_endian(take(1));
  std::size_t size = big_endian(take(1));
  if ((first & 0xf0) != 0x80 || size > 126) throw std::runtime_error("not a whole, plain frame");
  if (size == 126) size = big_endian(take(2));
  return {static_cast<Opcode>(first & 0x0f), take(size)};
}

std::string RawClient::read_close() {
  WebFrame next = read_frame();
  while (next.opcode != Opcode::close) next = read_frame();
  return std::to_string(big_endian(next.payload.substr(0, 2))) + " " + next.payload.substr(2);
}

std::string RawClient::read_to_end() {
  while (receive_more()) {
  }
  return take(received_.size());
}

}  // namespace tandem::detail::test

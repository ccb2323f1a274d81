#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>

#include <gmock/gmock.h>

#include "echo_server.hpp"

// A sanitizer has operators of its own.
#ifndef TANDEM_SANITIZED
namespace {
std::size_t allocations = 0;

void* allocate(std::size_t size, std::size_t alignment) {
  ++allocations;
  void* memory = std::aligned_alloc(alignment, ((size / alignment) + 1) * alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
}  // namespace

// The forms that the rest are built on. Inlined, they would make g++ see a mismatched free.
[[gnu::noinline]] void* operator new(std::size_t size) {
  return allocate(size, alignof(std::max_align_t));
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
  std::free(memory);
}
#endif

namespace tandem::detail::test {
namespace {

using testing::StartsWith;

std::string echo_of(RawClient& client, const std::string& message) {
  client.write(frame(Opcode::binary, message));
  const WebFrame answer = client.read_frame();
  EXPECT_EQ(answer.opcode, Opcode::binary);
  return answer.payload;
}

Bytes bytes_of(const std::string& text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

TEST(WebSocket, CarriesOneDatagramInEachMessage) {
  EchoServer server;
  RawClient client = server.connect();
  // The key and its answer are the example in RFC 6455.
  EXPECT_EQ(client.upgrade("/ws").headers["Sec-WebSocket-Accept"], "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");

  const std::size_t sizes[] = {1, 0, 125, 126, max_datagram_bytes, max_datagram_bytes, 7};
  std::string together;
  for (const std::size_t size : sizes) together += frame(Opcode::binary, std::string(size, 'm'));
  client.write(together);
  for (const std::size_t size : sizes)
    EXPECT_EQ(client.read_frame().payload, std::string(size, 'm'));
}

TEST(WebSocket, JoinsFragmentsAndAnswersAPingBetweenThem) {
  EchoServer server;
  RawClient client = server.connect_websocket();
  const std::string bytes = frame(Opcode::binary, "one ", false) + frame(Opcode::ping, "there?") +
                            frame(Opcode::pong, "unasked") + frame(Opcode::continuation, "two");
  for (const char byte : bytes) client.write({&byte, 1});

  const WebFrame pong = client.read_frame();
  EXPECT_EQ(pong.opcode, Opcode::pong);
  EXPECT_EQ(pong.payload, "there?");
  EXPECT_EQ(client.read_frame().payload, "one two");
}

TEST(WebSocket, ABadMessageEndsOnlyItsOwnConnectionWithAReason) {
  const std::string longest(max_datagram_bytes, 'x');
  const std::string too_big = "1009 Messages must be at most 1200 bytes.";
  const std::pair<std::string, std::string> cases[] = {
      {frame(Opcode::binary, longest + "x"), too_big},
      {frame(Opcode::binary, std::string(1 << 20, 'x')), too_big},
      {frame(Opcode::binary, longest, false) + frame(Opcode::continuation, "x"), too_big},
      {frame(Opcode::text, "hello"), "1003 Messages must be binary."},
      {frame(Opcode::reserved, ""), "1002 "},
      {frame(Opcode::continuation, "of nothing"), "1002 "},
      {frame(Opcode::ping, std::string(126, 'x')), "1002 "},
      {"\x82\x08unmasked", "1002 "},
  };
  EchoServer server;
  RawClient healthy = server.connect_websocket();
  for (const auto& [bytes, reason] : cases) {
    RawClient client = server.connect_websocket();
    client.write(bytes);
    EXPECT_EQ(client.read_close(), reason);
    client.write(frame(Opcode::close, ""));
    EXPECT_EQ(client.read_to_end(), "");
    EXPECT_TRUE(server.echoes.back().ending);
    EXPECT_EQ(echo_of(healthy, "still here"), "still here");
  }
  EXPECT_TRUE(server.run_until([&] { return server.web.websockets() == 1; }));
}

TEST(WebSocket, AnswersACloseFrame) {
  EchoServer server;
  RawClient client = server.connect_websocket();
  client.write(frame(Opcode::close, "\x03\xe9tab closed"));
  EXPECT_THAT(client.read_close(), StartsWith("1001"));
  EXPECT_EQ(client.read_to_end(), "");
  EXPECT_EQ(server.echoes[0].ending, "tab closed");
}

TEST(WebSocket, ClosingSendsWhatIsQueuedThenTheReasonCutBetweenCharacters) {
  EchoServer server;
  RawClient client = server.connect_websocket();
  server.echoes[0].connection.send(bytes_of("last words"));
  server.echoes[0].connection.close(std::string(122, 'a') + "é");

  EXPECT_EQ(client.read_frame().payload, "last words");
  EXPECT_EQ(client.read_close(), "1000 " + std::string(122, 'a'));
  // This client never answers, and is hung up on all the same.
  EXPECT_EQ(client.read_to_end(), "");
  EXPECT_FALSE(server.echoes[0].ending);
}

TEST(WebSocket, ASlowReaderGetsTheNewestStateNotAQueue) {
  EchoServer server;
  RawClient slow = server.connect_websocket();
  host::Connection& connection = server.echoes[0].connection;
  const std::string stale(max_datagram_bytes, 's');

  constexpr int rounds = 400;
  constexpr int burst = 25;
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < burst; ++i) connection.send(bytes_of(stale));
    server.run_briefly();
  }
  ASSERT_TRUE(connection.congested());

  int stale_read = 0;
  for (; connection.congested(); ++stale_read) ASSERT_EQ(slow.read_frame().payload, stale);
  connection.send(bytes_of("newest"));
  while (slow.read_frame().payload != "newest") ++stale_read;
  // Of 12 MB, little more than the reader's own buffer was kept.
  EXPECT_LT(stale_read * max_datagram_bytes, 1'000'000U);
}

TEST(WebSocket, PingingWithoutReadingEndsTheConnection) {
  EchoServer server;
  RawClient client = server.connect_websocket();
  std::string pings;
  for (int i = 0; i < 100; ++i) pings += frame(Opcode::ping, std::string(125, 'p'));
  for (int i = 0; i < 2000 && !server.echoes[0].ending; ++i) client.write(pings);
  EXPECT_EQ(server.echoes[0].ending, "it pings without reading");
}

/// Sends two datagrams at once, and two more when both have come back.
class Juggler final : public host::Caller {
 public:
  int rounds = 0;
  host::Connection* connection = nullptr;

  void on_open() override { throw_both(); }
  void on_datagram(Bytes /*datagram*/, Time /*now*/) override {
    if (--in_air_ == 0) throw_both();
  }
  void on_closed(std::string_view reason) override { ADD_FAILURE() << reason; }

 private:
  void throw_both() {
    ++rounds;
    for (; in_air_ < 2; ++in_air_) connection->send(std::array<std::uint8_t, 400>{});
  }

  int in_air_ = 0;
};

#ifndef TANDEM_SANITIZED
TEST(WebSocket, SteadyTrafficAllocatesNothingAtEitherEnd) {
  EchoServer server;
  host::WebClient web(server.loop, "127.0.0.1");
  std::array<Juggler, 20> jugglers;
  for (Juggler& juggler : jugglers) {
    juggler.connection = &web.connect(server.web.address(), "/ws", 60s, juggler);
  }

  std::size_t warm = 0;
  std::size_t at_end = 0;
  server.run_until([&] {
    const int rounds = std::ranges::min_element(jugglers, {}, &Juggler::rounds)->rounds;
    if (rounds < 50) warm = allocations;
    if (rounds >= 250 && at_end == 0) at_end = allocations;
    return at_end > 0;
  });
  EXPECT_GT(warm, 0U);
  EXPECT_EQ(at_end, warm);
}
#endif

}  // namespace
}  // namespace tandem::detail::test

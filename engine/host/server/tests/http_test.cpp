#include <gtest/gtest.h>

#include "echo_server.hpp"

namespace tandem::detail::test {
namespace {

TEST(Http, AnswersSeveralRequestsOnOneConnection) {
  EchoServer server;
  RawClient client = server.connect();
  EXPECT_EQ(client.get("/a?b=c").body, "/a b=c");
  EXPECT_TRUE(client.get("/large").body == server.large_page);

  client.write("HEAD /abc HTTP/1.1\r\n\r\n");
  EXPECT_EQ(client.read_reply(false).headers["Content-Length"], "5");

  EXPECT_EQ(client.get("/last", "Connection: close\r\n").body, "/last ");
  EXPECT_EQ(client.read_to_end(), "");
}

TEST(Http, WaitsForARequestThatComesByteByByte) {
  EchoServer server;
  RawClient client = server.connect();
  for (const char byte : std::string("GET /slow HTTP/1.1\r\nA: b\r\n\r\n"))
    client.write({&byte, 1});
  EXPECT_EQ(client.read_reply().body, "/slow ");
}

TEST(Http, FinishesAnAnswerToAClientThatHasStoppedWriting) {
  EchoServer server;
  RawClient client = server.connect();
  client.write("GET /large HTTP/1.1\r\n\r\n");
  client.stop_writing();
  EXPECT_TRUE(client.read_reply().body == server.large_page);
  EXPECT_EQ(client.read_to_end(), "");
}

TEST(Http, AnswersOnlyTheFirstOfPipelinedRequests) {
  EchoServer server;
  RawClient client = server.connect();
  client.write("GET /1 HTTP/1.1\r\n\r\nGET /2 HTTP/1.1\r\n\r\n");
  Reply reply = client.read_reply();
  EXPECT_EQ(reply.body, "/1 ");
  EXPECT_EQ(reply.headers["Connection"], "close");
  EXPECT_EQ(client.read_to_end(), "");
}

TEST(Http, RefusesABadRequestAndHangsUp) {
  std::string many_headers;
  for (int i = 0; i < 500; ++i) many_headers += "A: b\r\n";
  const std::pair<std::string, int> cases[] = {
      {"\x16\x03\x01 not HTTP\r\n\r\n", 400},
      {"GET /a\rb HTTP/1.1\r\n\r\n", 400},
      {"GET /ws HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n", 400},
      {"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", 405},
      {"GET / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n", 413},
      {"GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", 413},
      {"GET /" + std::string(100'000, 'a'), 431},
      {"GET / HTTP/1.1\r\n" + many_headers + "\r\n", 431},
  };
  EchoServer server;
  for (const auto& [request, status] : cases) {
    RawClient client = server.connect();
    client.write(request);
    EXPECT_EQ(client.read_reply().status, status) << request.substr(0, 60);
    EXPECT_EQ(client.read_to_end(), "");
  }
}

TEST(Http, HangsUpOnARequestThatNeverEnds) {
  EchoServer server(100, 50ms);
  RawClient client = server.connect();
  client.write("GET / HTTP/1.1\r\n");
  EXPECT_EQ(client.read_to_end(), "");
}

TEST(Http, HangsUpOnCallersBeyondTheLimit) {
  EchoServer server(2);
  RawClient page = server.connect();
  {
    const RawClient websocket = server.connect_websocket();
    EXPECT_EQ(server.connect().read_to_end(), "");
    EXPECT_EQ(page.get("/").status, 200);
  }
  ASSERT_TRUE(server.run_until([&] { return server.web.websockets() == 0; }));
  EXPECT_EQ(server.connect().get("/").status, 200);
}

TEST(EventLoop, AnAlarmThatIsAlwaysBehindDoesNotStarveInput) {
  EchoServer server;
  int rings = 0;
  host::Alarm behind(server.loop, [&] { behind.set(Time(++rings)); });
  behind.set(Time(0));
  EXPECT_EQ(server.connect().get("/").status, 200);
  EXPECT_GT(rings, 1);
}

}  // namespace
}  // namespace tandem::detail::test

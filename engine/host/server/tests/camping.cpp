#include "camping.hpp"

#include <csignal>
#include <memory>

#include <gtest/gtest.h>
#include <sqlite3.h>

#include "camp.hpp"
#include "io/event_loop.hpp"

namespace tandem::detail::test {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t camper_table = first_game_table;
constexpr std::size_t cairn_table = camper_table + 1;

Arguments with_data(const ScratchFolder& data, Arguments more) {
  more.insert(more.begin(), {"--data", data.path()});
  return more;
}

RawClient upgraded(const ServerProcess& server, const std::string& query,
                   const std::string& headers) {
  RawClient socket(server.port());
  EXPECT_EQ(socket.upgrade("/camp/ws" + query, headers).status, 101);
  return socket;
}

ClientOptions following_rows(ClientOptions options) {
  options.follow_rows = true;
  return options;
}

}  // namespace

// Its name has all that is special in a database's URI.
ScratchFolder::ScratchFolder() : path_(fs::temp_directory_path() / "tandem é?#%41-XXXXXX") {
  if (::mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

ScratchFolder::~ScratchFolder() { fs::remove_all(path_); }

std::map<std::string, std::string> ScratchFolder::files() const {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::directory_iterator(path_))
    files[entry.path().filename()] = entry.is_directory() ? "" : read_file(entry.path());
  return files;
}

std::vector<std::string> ScratchFolder::sql(const std::string& statements) const {
  using Column = std::vector<std::string>;
  sqlite3* opened = nullptr;
  sqlite3_open(database().c_str(), &opened);
  const std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection(opened, sqlite3_close);
  sqlite3_busy_timeout(opened, 60'000);
  const auto add_row = [](void* column, int /*count*/, char** values, char** /*names*/) {
    static_cast<Column*>(column)->emplace_back(values[0]);
    return 0;
  };
  Column column;
  if (sqlite3_exec(opened, statements.c_str(), add_row, &column, nullptr) != SQLITE_OK) {
    throw std::runtime_error(sqlite3_errmsg(opened));
  }
  return column;
}

CampSite::CampSite(const ScratchFolder& data, Arguments more)
    : ServerProcess(with_data(data, std::move(more)), {.with_world = true}) {}

Json CampSite::state(const std::string& game) const {
  return Json::parse(RawClient(port()).get("/state").body)["games"][game];
}

std::int64_t CampSite::store_count(const std::string& key) const {
  return state()["rooms"].at(0).at("store").at(key);
}

bool CampSite::saves() const {
  // The first survey to be saved from now on may have been taken before now.
  for (int surveys = 0; surveys < 2; ++surveys) {
    const std::int64_t before = store_count("saved_tick");
    if (!eventually([&] { return store_count("saved_tick") > before; })) return false;
  }
  return true;
}

bool CampSite::logs(const std::string& text) const {
  return eventually([&] { return err().find(text) != std::string::npos; });
}

int CampSite::stop() {
  signal(SIGTERM);
  return wait();
}

Camper::Camper(const ServerProcess& server, ClientOptions options, const std::string& query,
               const std::string& headers)
    : socket_(upgraded(server, query, headers)),
      client_(game_info<camp::Camp>(), following_rows(std::move(options)), host::clock_now()) {
  client_.attach(*this);
  play_until([this] { return playing(); });
}

void Camper::send(Bytes datagram) {
  socket_.write(frame(Opcode::binary, {datagram.begin(), datagram.end()}));
}

bool Camper::play_until(const std::function<bool()>& condition) {
  const auto ended = [this] { return closed_ || client_.status() == ClientStatus::closed; };
  eventually([&] {
    while (!ended() && socket_.has_input()) {
      const WebFrame next = socket_.read_frame();
      const Buffer datagram(next.payload.begin(), next.payload.end());
      if (next.opcode == Opcode::binary) client_.receive(*this, datagram, host::clock_now());
      if (next.opcode == Opcode::close) closed_ = true;
    }
    client_.update(host::clock_now());
    return ended() || condition();
  });
  return !ended() && condition();
}

std::string Camper::ending() {
  play_until([] { return false; });
  return std::string(client_.ending_text());
}

const void* Camper::await_row(std::size_t table, Id id) {
  const auto find = [&]() -> const void* {
    const detail::TableData& rows = client_.world().tables[table];
    return rows.find(id) == detail::TableData::absent ? nullptr : rows.row(rows.find(id));
  };
  return play_until([&] { return find() != nullptr; }) ? find() : nullptr;
}

int Camper::laid() {
  const void* row = await_row(camper_table, Id::of(client_.stats().player));
  return row != nullptr ? static_cast<const camp::Camper*>(row)->laid.value() : -1;
}

std::string Camper::name() {
  const void* row = await_row(camper_table, Id::of(client_.stats().player));
  return row != nullptr ? std::string(static_cast<const camp::Camper*>(row)->name.view()) : "";
}

int Camper::stones() {
  const void* row = await_row(cairn_table, Id::of(Cell{0, 0}));
  return row != nullptr ? static_cast<const camp::Cairn*>(row)->stones.value() : -1;
}

std::size_t Camper::cairns_in_view() { return client_.world().tables[cairn_table].size(); }

void Camper::lay(int count) {
  const int goal = laid() + count;
  const camp::Lay order{};
  for (int i = 0; i < count; ++i) EXPECT_TRUE(client_.send_command(0, &order));
  EXPECT_TRUE(play_until([&] { return laid() == goal; }));
}

void Camper::stumble() {
  const camp::Lay order{.stumble = true};
  EXPECT_TRUE(client_.send_command(0, &order));
}

ClientOptions leave_two_stones(const ScratchFolder& data, bool crash) {
  CampSite site(data);
  ClientOptions again;
  {
    Camper guest(site, {.name = "Ada"});
    EXPECT_TRUE(guest.play_until([&] { return guest.cairns_in_view() == 9; }));
    guest.lay(2);
    again = guest.again();
  }
  if (crash) {
    EXPECT_TRUE(site.saves());
  } else {
    EXPECT_EQ(site.stop(), 0) << site.err();
  }
  return again;
}

}  // namespace tandem::detail::test

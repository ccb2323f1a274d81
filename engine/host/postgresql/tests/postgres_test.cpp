// PostgresStore against the real database that TANDEM_TEST_DATABASE names, whose tables it drops.
// tests/portals/database.test.mjs starts one and runs this.
#include "postgres_store.hpp"

#include <gmock/gmock.h>

#include <libpq-fe.h>

#include <cstdlib>
#include <fstream>
#include <thread>

#include <tandem/cluster/detail/directory.hpp>

#include "store_contract.hpp"

namespace tandem::detail::host {
namespace {

using detail::StoreAway;
using detail::StoreError;
using store_contract::put;
using testing::HasSubstr;
using testing::ThrowsMessage;
using enum PostgresStore::Access;

class Postgres : public testing::Test {
 protected:
  Postgres() {
    admin.open();
    drop_tables();
  }

  static std::string address() {
    const char* given = std::getenv("TANDEM_TEST_DATABASE");
    return given != nullptr ? given : "";
  }
  void drop_tables() { admin.run("DROP TABLE IF EXISTS tandem_format, tandem_records"); }
  void end_other_connections() {
    admin.run(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE application_name = 'tandem' AND pid <> pg_backend_pid()");
  }

  const PostgresUrl url{address()};
  PostgresConnection admin{url, {}};
};

TEST_F(Postgres, KeepsTheContractOfEveryStore) {
  expect_store_contract([this] {
    drop_tables();
    return std::make_shared<PostgresStore>(url, serve);
  });
}

TEST_F(Postgres, ServersThatStartTogetherMakeTheTablesOnceAndLoseNoUpdateOfWhatTheyHold) {
  const auto count_up = [this] {
    PostgresStore store(url, serve);
    for (int i = 0; i < 25; ++i) {
      store.transaction([&] {
        store.hold("a", "count");
        put(store, "a", "count", Buffer(store.get("a", "count").value_or(Buffer{}).size() + 1));
      });
    }
  };
  {
    const std::array<std::jthread, 3> threads{std::jthread(count_up), std::jthread(count_up),
                                              std::jthread(count_up)};
  }
  EXPECT_EQ(PostgresStore(url, read).get("a", "count"), Buffer(75));
}

TEST_F(Postgres, AReaderSeesOneMoment) {
  PostgresStore writer(url, serve);
  PostgresStore reader(url, read);
  put(writer, "a", "key", {1});
  reader.transaction([&] {
    EXPECT_EQ(reader.get("a", "key"), Buffer{1});
    put(writer, "a", "key", {2});
    EXPECT_EQ(reader.get("a", "key"), Buffer{1});
  });
}

TEST_F(Postgres, ConnectsAgainBetweenTransactionsAndNeverWithinOne) {
  PostgresStore store(url, serve);
  end_other_connections();
  put(store, "a", "before", {1});
  const auto interrupted = [&] {
    put(store, "a", "first", {1});
    end_other_connections();
    EXPECT_THROW(store.get("a", "first"), StoreAway);
    put(store, "a", "second", {1});
  };
  EXPECT_THROW(store.transaction(interrupted), StoreAway);
  EXPECT_EQ(store_contract::keys(store, "a", ""), std::vector<std::string>{"before"});
}

TEST_F(Postgres, AServerThatStandsStillInATransactionLosesItAndItsLocks) {
  PostgresStore stalled(url, serve);
  PostgresStore other(url, serve);
  const auto stand_still = [&] {
    stalled.hold("a", "key");
    put(stalled, "a", "key", {1});
    other.transaction([&] {
      other.hold("a", "key");
      put(other, "a", "key", {2});
    });
  };
  EXPECT_THROW(stalled.transaction(stand_still), StoreAway);
  EXPECT_EQ(stalled.get("a", "key"), Buffer{2});
}

TEST_F(Postgres, SoDoesOneThatStopsHalfwayThroughAStatement) {
  PostgresStore other(url, serve);
  put(other, "a", "key", {1});
  const std::unique_ptr<PGconn, void (*)(PGconn*)> stalled(
      PQconnectdb((address() + "?application_name=tandem").c_str()), PQfinish);
  // A pipeline leaves out the message that ends the statement.
  PQenterPipelineMode(stalled.get());
  PQsendQueryParams(stalled.get(), "DELETE FROM tandem_records", 0, nullptr, nullptr, nullptr,
                    nullptr, 0);
  PQsendFlushRequest(stalled.get());
  PQflush(stalled.get());
  ASSERT_EQ(PostgresConnection::Rows(PQgetResult(stalled.get())).command(), "DELETE 1");

  EXPECT_THROW(put(other, "a", "key", {2}), StoreAway);
  put(other, "a", "key", {2});
  EXPECT_EQ(other.get("a", "key"), Buffer{2});
}

TEST_F(Postgres, TablesOfVersion1StillOpenAndLaterOnesAreRefused) {
  EXPECT_THAT([&] { PostgresStore(url, read); },
              ThrowsMessage<StoreError>(HasSubstr("holds no saves")));
  std::ifstream fixture(FIXTURE_SAVES "/postgresql-1.sql");
  for (std::string statement; std::getline(fixture, statement, ';');) {
    if (statement != "\n") admin.run(statement);
  }
  PostgresStore store(url, serve);
  EXPECT_EQ(store.get("isle", "player/Zoë"), (Buffer{0, 255, 7}));
  const detail::directory::Survey network = detail::directory::survey(store);
  EXPECT_EQ(network.leases.at("isle").fence, 41U);
  EXPECT_EQ(network.servers.at(0).offer("isle")->players, 3);

  admin.run("UPDATE tandem_format SET version = 2");
  EXPECT_THAT([&] { PostgresStore(url, serve); },
              ThrowsMessage<StoreError>(HasSubstr("newer version")));
}

}  // namespace
}  // namespace tandem::detail::host

#pragma once

#include <cstdint>
#include <initializer_list>

#include <tandem/store/detail/store.hpp>

#include "postgres_connection.hpp"
#include "store/shared_database.hpp"

namespace tandem::detail::host {

/// One connection to a PostgreSQL database. It connects again by itself, between transactions.
class PostgresStore final : public detail::Store {
 public:
  /// Of the tables. What the records hold has versions of its own.
  static constexpr int version = 1;

  using Access = SharedDatabase::Access;

  /// Connects, and unless it only reads makes the tables if need be. Refuses those of a later
  /// version. Its errors name the database.
  PostgresStore(const PostgresUrl& url, Access access);

  std::optional<Buffer> get(std::string_view world, std::string_view key) override;
  void put(std::string_view world, std::span<const Entry> entries) override;
  void erase(std::string_view world, std::string_view key) override;
  void scan(std::string_view world, std::string_view prefix,
            const std::function<void(std::string_view key, Bytes value)>& visit) override;
  void transaction(const std::function<void()>& work) override;
  void hold(std::string_view world, std::string_view key) override;
  Time now() override;
  void notify(std::string_view mailbox, std::string_view message) override;

  /// For LISTEN.
  static std::string channel_of(std::string_view mailbox);

 private:
  using Rows = PostgresConnection::Rows;

  Rows run(const std::string& sql, std::initializer_list<std::string_view> texts = {});
  Rows run_with(const std::string& sql, std::span<const Bytes> parameters);
  void check_tables();

  Access access_;
  PostgresConnection connection_;
  bool in_transaction_ = false;
};

}  // namespace tandem::detail::host

#include <tandem/net/optional_parts.hpp>

#include "mailbox.hpp"
#include "postgres_store.hpp"

namespace tandem::detail::host {
namespace {

class Postgresql final : public SharedDatabase {
 public:
  explicit Postgresql(std::string url) : url_(std::move(url)) {}

  const std::string& shown() const override { return url_.shown(); }

  std::unique_ptr<Store> connect(Access access) const override {
    return std::make_unique<PostgresStore>(url_, access);
  }

  std::shared_ptr<void> listen(EventLoop& loop, const std::string& mailbox,
                               Reader reader) const override {
    return std::make_shared<Mailbox>(loop, url_, mailbox, std::move(reader));
  }

 private:
  PostgresUrl url_;
};

}  // namespace

std::unique_ptr<SharedDatabase> postgresql_at(std::string url) {
  return std::make_unique<Postgresql>(std::move(url));
}

}  // namespace tandem::detail::host

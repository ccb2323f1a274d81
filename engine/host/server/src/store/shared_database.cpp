#include "store/shared_database.hpp"

#include "failure.hpp"

namespace tandem::detail::host {

std::unique_ptr<SharedDatabase> shared_database_at(const Program& program, std::string url) {
  if (program.postgresql_at != nullptr) return program.postgresql_at(std::move(url));
  throw UsageError(
      "--store: this program was built without PostgreSQL; install the package libpq-dev, and "
      "build it again with -DTANDEM_POSTGRESQL=ON");
}

}  // namespace tandem::detail::host

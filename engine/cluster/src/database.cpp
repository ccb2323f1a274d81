#include <tandem/cluster/detail/database.hpp>

namespace tandem::detail {

Database::Outcome Database::attempt(const Work& work, Store& store) {
  try {
    work(store);
    return {};
  } catch (const StoreAway& error) {
    return {error.what(), true};
  } catch (const std::exception& error) {
    return {error.what()};
  }
}

}  // namespace tandem::detail

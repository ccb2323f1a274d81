#include <cstdint>
#include <unordered_map>

#include <tandem/core/pool.hpp>

#include "page.hpp"

namespace tandem::detail::web {

std::uint8_t* TANDEM_EXPORT(inbox)() { return page::inbox.data(); }
std::size_t TANDEM_EXPORT(inbox_size)() { return page::inbox.size(); }

}  // namespace tandem::detail::web

#ifdef __wasm__
namespace {

std::span<std::byte> grow_memory(std::size_t size) {
  constexpr std::size_t page_size = 65536;
  const std::size_t pages = (size + page_size - 1) / page_size;
  const std::size_t first = __builtin_wasm_memory_grow(0, pages);
  if (first == SIZE_MAX) return {};
  return {reinterpret_cast<std::byte*>(first * page_size), pages * page_size};
}

constinit tandem::detail::Pool heap{grow_memory};

}  // namespace

// The library's other forms of `new` and `delete` call these.
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* memory = heap.allocate(size);
  if (memory == nullptr) __builtin_trap();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { heap.release(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

// A hash table asks only when it grows, which is not worth the library's 2 KB sieve.
std::size_t std::__next_prime(std::size_t least) {
  if (least == 0) return 0;
  for (std::size_t candidate = std::max<std::size_t>(least, 2);; ++candidate) {
    std::size_t divisor = 2;
    while (divisor <= candidate / divisor && candidate % divisor != 0) ++divisor;
    if (divisor > candidate / divisor) return candidate;
  }
}

// The libraries' own versions of these bring in printf, and Debian 12 lacks the stack guard.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }

extern "C" {
void abort_message(const char* /*format*/, ...) { __builtin_trap(); }
__attribute__((used)) std::uintptr_t __stack_chk_guard = 0x7a6d3e51;
__attribute__((used)) void __stack_chk_fail() { __builtin_trap(); }

// Each is one instruction here. The C library is built without those, and has long loops instead.
__attribute__((used)) void* memcpy(void* to, const void* from, std::size_t size) {
  return __builtin_memcpy(to, from, size);
}
__attribute__((used)) void* memmove(void* to, const void* from, std::size_t size) {
  return __builtin_memmove(to, from, size);
}
__attribute__((used)) void* memset(void* to, int byte, std::size_t size) {
  return __builtin_memset(to, byte, size);
}
}
#endif

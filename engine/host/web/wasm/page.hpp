#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <tandem/core/time.hpp>
#include <tandem/link/transport.hpp>

// What the WebAssembly modules share of their border with the page. `page/wasm.ts` is its other
// side. They also compile natively, so that the compilers and the linter check them.
#ifdef __wasm__
#define TANDEM_IMPORT(name) __attribute__((import_module("page"), import_name(#name))) name
#define TANDEM_EXPORT(name) __attribute__((export_name(#name))) name
#else
#define TANDEM_IMPORT(name) name
#define TANDEM_EXPORT(name) name
#endif

namespace tandem::detail::web::page {

double TANDEM_IMPORT(now_ms)();
void TANDEM_IMPORT(send)(const std::uint8_t* datagram, std::size_t size);
void TANDEM_IMPORT(report)(const char* name, double value);

inline Time now() { return from_seconds(now_ms() / 1000); }

/// Where the page puts bytes for the next call. An oversized datagram, cut to fit, is still too
/// long.
inline std::array<std::uint8_t, max_datagram_bytes + 1> inbox;

inline Bytes read_inbox(std::size_t size) {
  return Bytes(inbox).first(std::min(size, inbox.size()));
}

inline std::string_view inbox_text(std::size_t size) {
  const Bytes text = read_inbox(size);
  return {reinterpret_cast<const char*>(text.data()), text.size()};
}

}  // namespace tandem::detail::web::page

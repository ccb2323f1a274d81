#pragma once

#include <string>
#include <string_view>

// Text for a view to show. The standard library's formatting would multiply a page's download.
namespace tandem::ui {

/// Rounded to a whole number.
std::string number(double value);

/// As "m:ss". It rounds up, so a countdown shows 0:00 only when it is over.
std::string clock(double seconds);

/// For a name within a sentence, so that a right-to-left one reorders nothing around it.
std::string isolated(std::string_view name);

}  // namespace tandem::ui

#include "cli/draw/heat_map.hpp"

#include <png.h>

#include <array>
#include <cmath>

namespace fewest::cli {
namespace {

using Rgb = std::array<std::uint8_t, 3>;

constexpr Rgb white{255, 255, 255};
constexpr Rgb path_colour{222, 52, 44};
constexpr Rgb start_colour{30, 36, 52};
constexpr Rgb goal_colour{16, 150, 84};
/// In the order of `Ground`.
constexpr std::array<Rgb, 6> ground_colours{
    {white, {236, 234, 228}, {38, 44, 60}, {159, 208, 238}, {191, 223, 162}, goal_colour}};
/// They darken evenly, so that the order shows in grey too.
constexpr std::array<Rgb, 5> heat_colours{
    {{255, 246, 191}, {190, 232, 178}, {112, 204, 196}, {98, 158, 226}, {128, 110, 214}}};

Rgb blend(Rgb from, Rgb to, float share) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    from[i] = static_cast<std::uint8_t>(std::lround(std::lerp(from[i], to[i], share)));
  }
  return from;
}

Rgb colour_of_heat(float heat) {
  const float at = heat * (heat_colours.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(at), heat_colours.size() - 2);
  return blend(heat_colours[stop], heat_colours[stop + 1], at - static_cast<float>(stop));
}

class Canvas {
 public:
  Canvas(int rows, int cols)
      : scale_(std::clamp(wanted_side / std::max(rows, cols), 1, largest_cell)),
        width_(cols * scale_),
        height_(rows * scale_),
        pixels_(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_)) {}

  /// Pixels a cell.
  int scale() const { return scale_; }
  int side() const { return std::max(width_, height_); }

  void fill_cell(int row, int col, Rgb colour) {
    for (int y = row * scale_; y < (row + 1) * scale_; ++y) {
      std::fill_n(&pixel(col * scale_, y), scale_, colour);
    }
  }

  /// A smooth line with round ends between the centres of two cells; a disc if they are one.
  void stroke(Place from, Place to, double radius, Rgb colour) {
    const auto centre = [&](int cell) { return (cell + 0.5) * scale_ - 0.5; };
    const double x0 = centre(from.col), dx = centre(to.col) - x0;
    const double y0 = centre(from.row), dy = centre(to.row) - y0;
    const auto span = [&](double begin, double length, int size) {
      return std::pair(
          static_cast<int>(std::max(begin + std::min(length, 0.0) - radius, 0.0)),
          static_cast<int>(std::min<double>(begin + std::max(length, 0.0) + radius + 2, size)));
    };
    const auto [left, right] = span(x0, dx, width_);
    const auto [top, bottom] = span(y0, dy, height_);
    const double squared = std::max(dx * dx + dy * dy, 1.0);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const double along = std::clamp(((x - x0) * dx + (y - y0) * dy) / squared, 0.0, 1.0);
        const double away = std::hypot(x - x0 - along * dx, y - y0 - along * dy);
        const auto cover = static_cast<float>(std::clamp(radius + 0.5 - away, 0.0, 1.0));
        pixel(x, y) = blend(pixel(x, y), colour, cover);
      }
    }
  }

  std::string png() const {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(width_);
    image.height = static_cast<png_uint_32>(height_);
    image.format = PNG_FORMAT_RGB;
    if (side() > wanted_side) image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = 4 * pixels_.size() + 4096;
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) ==
        0) {
      throw Error(std::string("cannot make the image: ") + static_cast<const char*>(image.message));
    }
    bytes.resize(size);
    return bytes;
  }

 private:
  static constexpr int wanted_side = 1400;
  static constexpr int largest_cell = 48;

  Rgb& pixel(int x, int y) {
    return pixels_[static_cast<std::size_t>(std::int64_t{y} * width_ + x)];
  }

  int scale_, width_, height_;
  std::vector<Rgb> pixels_;
};

}  // namespace

std::string heat_map_png(const Backdrop& backdrop, const DistanceMap& distances,
                         const std::vector<Place>& path) {
  Canvas canvas(backdrop.rows, backdrop.cols);
  for (int row = 0; row < backdrop.rows; ++row) {
    for (int col = 0; col < backdrop.cols; ++col) {
      const std::optional<float> heat = distances.heat(row, col);
      const auto ground = static_cast<std::size_t>(backdrop.at(row, col));
      canvas.fill_cell(row, col, heat ? colour_of_heat(*heat) : ground_colours.at(ground));
    }
  }
  // On a large map, the path and its ends must still show when the image is shrunk to fit.
  const double line = std::max({0.19 * canvas.scale(), canvas.side() / 900.0, 0.5});
  const double disc = std::max(0.36 * canvas.scale(), canvas.side() / 170.0);
  for (std::size_t i = 1; i < path.size(); ++i) {
    canvas.stroke(path[i - 1], path[i], line, path_colour);
  }
  const auto mark = [&](Place place, Rgb colour) {
    canvas.stroke(place, place, 1.3 * disc, white);
    canvas.stroke(place, place, disc, colour);
  };
  mark(path.front(), start_colour);
  if (path.size() > 1) mark(path.back(), goal_colour);
  return canvas.png();
}

}  // namespace fewest::cli

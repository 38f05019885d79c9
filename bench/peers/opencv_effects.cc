/* Each effect goes through the frame in bands, so that its many passes stay in the cache.
 * Coordinates are wrapped in the maps, since remap is slow outside its source. */
#include "peers/opencv_effects.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <opencv2/imgproc.hpp>

#include "peers/opencv_mat.hpp"

namespace
{

using cv::Mat;

/* The fastest of the sizes tried. */
constexpr int band_pixels = 8 * 1920;

struct buffers {
    /* Made once a frame. */
    Mat noise, stretch_x, stretch_y, stretched, wide_red, wide_alpha;
    Mat ramp, columns, texture_rows, noise_rows, color;
    /* For a band. */
    std::array<Mat, 3> xyz;
    Mat map_x, map_y, turns, whole, lift, length, a, b, c;
    Mat level, amount, amounts, warped, step, low;
};

Mat field_mat(const fovkit_field &field)
{
    return {field.height, field.width, CV_32FC(field.channels), const_cast<float *>(field.values),
            field.stride * sizeof(float)};
}

double within_turn(double uv)
{
    return uv - std::floor(uv);
}

void wrap(buffers &b, Mat &map, int size)
{
    map.convertTo(b.turns, CV_32S, 1.0 / size, -0.5);
    b.turns.convertTo(b.whole, CV_32F);
    cv::scaleAdd(b.whole, -size, map, map);
}

/* The texel coordinate of each of `count` pixels. */
void fill_ramp(Mat &ramp, int count, double tiling, double offset, int size, bool wraps)
{
    ramp.create(1, count, CV_32F);
    for (int i = 0; i < count; i++) {
        double uv = (i + 0.5) / count * tiling + offset - 0.5 / size;
        ramp.at<float>(i) = static_cast<float>((wraps ? within_turn(uv) : uv) * size);
    }
}

void fill(Mat &mat, cv::Size size, int red, int green, int blue, int alpha)
{
    mat.create(size, CV_8UC4);
    mat.setTo(cv::Scalar(red, green, blue, alpha));
}

/* lerp(from, to, amount / 255) on opaque pixels. With one multiplication of bytes, it takes a third
 * of blendLinear's time. */
void blend(buffers &b, const Mat &from, const Mat &to, const Mat &amount, Mat output)
{
    cv::cvtColor(amount, b.amounts, cv::COLOR_GRAY2RGBA);
    cv::absdiff(from, to, b.step);
    cv::multiply(b.step, b.amounts, b.step, 1.0 / 255);
    cv::subtract(from, b.step, b.low);
    cv::add(from, b.step, b.step);
    cv::min(b.step, to, b.step);
    cv::max(b.step, b.low, output);
}

void height_fog(buffers &b, const effect_call &call, cv::Range rows, const Mat &output)
{
    const fovkit_height_fog_def &fog = call.fog;
    const fovkit_xyz camera = call.surface.camera;
    if (rows.start == 0) {
        cv::extractChannel(peer_opencv_mat(&fog.noise.image), b.noise, 0);
        fill(b.color, output.size(), fog.color.r, fog.color.g, fog.color.b, 255);
    }
    int width = b.noise.cols, height = b.noise.rows;
    cv::split(field_mat(call.surface.points).rowRange(rows), b.xyz.data());
    b.xyz[0].convertTo(b.map_x, CV_32F, fog.noise.tiling.x * width,
                       within_turn(fog.noise.offset.x + call.time * fog.speed.x) * width - 0.5);
    b.xyz[2].convertTo(b.map_y, CV_32F, fog.noise.tiling.y * height,
                       within_turn(fog.noise.offset.y + call.time * fog.speed.y) * height - 0.5);
    wrap(b, b.map_x, width);
    wrap(b, b.map_y, height);
    cv::remap(b.noise, b.level, b.map_x, b.map_y, cv::INTER_LINEAR, cv::BORDER_WRAP);
    const std::array eye = {camera.x, camera.y, camera.z};
    for (size_t i = 0; i < eye.size(); i++) {
        b.level.convertTo(b.lift, CV_32F, fog.strength / 255, -eye[i]);
        cv::add(b.xyz[i], b.lift, b.xyz[i]);
    }
    cv::magnitude(b.xyz[0], b.xyz[2], b.a);
    cv::magnitude(b.a, b.xyz[1], b.length);

    /* The camera is above the ceiling: the part under it is the point's depth over the drop. */
    b.xyz[1].convertTo(b.a, CV_32F, fog.density, fog.density * (camera.y - fog.ceiling));
    cv::threshold(b.a, b.b, 0, 0, cv::THRESH_TRUNC);
    b.b.convertTo(b.c, CV_32F, -1 / fog.density, camera.y - fog.ceiling + FLT_MIN);
    cv::multiply(b.b, b.length, b.a);
    cv::divide(b.a, b.c, b.b);
    cv::exp(b.b, b.a);
    b.a.convertTo(b.amount, CV_8U, 255);
    blend(b, b.color, peer_opencv_mat(&call.scene).rowRange(rows), b.amount, output);
}

void cloak(buffers &b, const effect_call &call, cv::Range rows, const Mat &output)
{
    const fovkit_cloak_def &sprite = call.cloaks[0];
    const Mat scene = peer_opencv_mat(&call.scene);
    if (rows.start == 0) {
        fill_ramp(b.ramp, scene.cols, 1, 0, scene.cols, false);
        cv::repeat(b.ramp, output.rows, 1, b.columns);
        fill(b.color, output.size(), 255 - sprite.color.r, 255 - sprite.color.g,
             255 - sprite.color.b, 0);
    }
    cv::split(field_mat(sprite.normals).rowRange(rows), b.xyz.data());
    cv::magnitude(b.xyz[0], b.xyz[1], b.a);
    cv::magnitude(b.a, b.xyz[2], b.length);
    for (Mat &axis : b.xyz)
        cv::divide(axis, b.length, axis);
    cv::scaleAdd(b.xyz[0], sprite.warp.x * scene.cols, b.columns, b.map_x);
    b.map_y.create(output.size(), CV_32F);
    for (int y = 0; y < output.rows; y++)
        b.xyz[1].row(y).convertTo(b.map_y.row(y), CV_32F, sprite.warp.y * scene.rows,
                                  rows.start + y);
    cv::remap(scene, b.warped, b.map_x, b.map_y, cv::INTER_LINEAR, cv::BORDER_REPLICATE);

    cv::threshold(b.xyz[2], b.a, 0, 0, cv::THRESH_TOZERO);
    b.a.convertTo(b.b, CV_32F, -1, 1);
    cv::pow(b.b, sprite.power, b.a);
    b.a.convertTo(b.amount, CV_8U, 255);
    cv::cvtColor(b.amount, b.amounts, cv::COLOR_GRAY2RGBA);
    cv::multiply(b.amounts, b.color, b.step, 1.0 / 255);
    cv::multiply(b.step, b.warped, b.step, 1.0 / 255);
    cv::subtract(b.warped, b.step, b.warped);
    blend(b, scene.rowRange(rows), b.warped, peer_opencv_mat(&sprite.mask).rowRange(rows), output);
}

/* Filters each row of b.noise across the frame. That leaves a lerp of two rows for each row of the
 * frame, which is quicker than a remap of it. */
void stretch_noise(buffers &b, const fovkit_sampler &noise, fovkit_xy scroll, cv::Size frame)
{
    fill_ramp(b.ramp, frame.width, noise.tiling.x, noise.offset.x + scroll.x, b.noise.cols, true);
    cv::repeat(b.ramp, b.noise.rows, 1, b.stretch_x);
    b.stretch_y.create(b.stretch_x.size(), CV_32F);
    for (int y = 0; y < b.noise.rows; y++)
        std::fill_n(b.stretch_y.ptr<float>(y), frame.width, static_cast<float>(y));
    cv::remap(b.noise, b.stretched, b.stretch_x, b.stretch_y, cv::INTER_LINEAR, cv::BORDER_WRAP);
    fill_ramp(b.noise_rows, frame.height, noise.tiling.y, noise.offset.y + scroll.y, b.noise.rows,
              true);
}

/* One channel of the stretched noise, into b.level. */
void sample_noise(buffers &b, const Mat &wide, cv::Range rows)
{
    b.level.create(rows.size(), wide.cols, CV_8U);
    for (int y = 0; y < rows.size(); y++) {
        float place = b.noise_rows.at<float>(rows.start + y), fraction = place - std::floor(place);
        int top = static_cast<int>(place);
        cv::addWeighted(wide.row(top % wide.rows), 1 - fraction, wide.row((top + 1) % wide.rows),
                        fraction, 0, b.level.row(y));
    }
}

/* Samples the texture, displaced by b.level. */
void sample_texture(buffers &b, const fovkit_sampler &texture, double strength, cv::Size frame,
                    cv::Range rows, const Mat &output)
{
    int width = texture.image.width, height = texture.image.height;
    bool wraps = texture.edge == FOVKIT_EDGE_WRAP;
    if (rows.start == 0) {
        fill_ramp(b.ramp, frame.width, texture.tiling.x, texture.offset.x, width, wraps);
        cv::repeat(b.ramp, rows.size(), 1, b.columns);
        fill_ramp(b.texture_rows, frame.height, texture.tiling.y, texture.offset.y, height, wraps);
    }
    b.level.convertTo(b.lift, CV_32F, strength / 255);
    cv::scaleAdd(b.lift, width, b.columns, b.map_x);
    b.map_y.create(b.lift.size(), CV_32F);
    for (int y = 0; y < rows.size(); y++)
        b.lift.row(y).convertTo(b.map_y.row(y), CV_32F, height,
                                b.texture_rows.at<float>(rows.start + y));
    if (wraps) {
        wrap(b, b.map_x, width);
        wrap(b, b.map_y, height);
    } else {
        cv::threshold(b.map_x, b.map_x, width - 1 - 1.0 / 32, 0, cv::THRESH_TRUNC);
        cv::threshold(b.map_y, b.map_y, height - 1 - 1.0 / 32, 0, cv::THRESH_TRUNC);
    }
    cv::remap(peer_opencv_mat(&texture.image), output, b.map_x, b.map_y, cv::INTER_LINEAR,
              wraps ? cv::BORDER_WRAP : cv::BORDER_REPLICATE);
}

void water(buffers &b, const effect_call &call, cv::Range rows, const Mat &output)
{
    const fovkit_water_def &def = call.water;
    const cv::Size frame(call.scene.width, call.scene.height);
    if (rows.start == 0) {
        cv::extractChannel(peer_opencv_mat(&def.noise.image), b.noise, 0);
        stretch_noise(b, def.noise, {call.time * def.speed.x, call.time * def.speed.y}, frame);
    }
    sample_noise(b, b.stretched, rows);
    sample_texture(b, def.texture, def.strength, frame, rows, output);
}

void fire(buffers &b, const effect_call &call, cv::Range rows, const Mat &output)
{
    const fovkit_fire_def &def = call.fire;
    const cv::Size frame(call.scene.width, call.scene.height);
    if (rows.start == 0) {
        peer_opencv_mat(&def.noise.image).copyTo(b.noise);
        stretch_noise(b, def.noise, {0, call.time * def.speed}, frame);
        cv::extractChannel(b.stretched, b.wide_red, 0);
        cv::extractChannel(b.stretched, b.wide_alpha, 3);
        fill(b.color, output.size(), 0, 0, 0, 255);
    }
    sample_noise(b, b.wide_red, rows);
    b.warped.create(output.size(), CV_8UC4);
    sample_texture(b, def.flame, def.strength, frame, rows, b.warped);
    sample_noise(b, b.wide_alpha, rows);
    cv::extractChannel(b.warped, b.amount, 3);
    cv::multiply(b.amount, b.level, b.amount, 1.0 / 255);
    b.warped.convertTo(b.warped, CV_8U, def.emission);
    cv::bitwise_or(b.warped, b.color, b.warped);
    blend(b, peer_opencv_mat(&call.scene).rowRange(rows), b.warped, b.amount, output);
}

} // namespace

void peer_opencv_effect(const effect_call *call, const fovkit_image *output)
{
    static buffers kept;
    constexpr std::array effects = {height_fog, cloak, water, fire};
    const Mat frame = peer_opencv_mat(output);
    /* Bands of one height, so that no buffer is made afresh: the last overlaps the one before. */
    int band = std::clamp(band_pixels / frame.cols, 1, frame.rows);
    for (int y = 0; y < frame.rows; y += band) {
        int top = std::min(y, frame.rows - band);
        effects.at(call->routine - FOVKIT_ROUTINE_HEIGHT_FOG)(kept, *call, {top, top + band},
                                                              frame.rowRange(top, top + band));
    }
}

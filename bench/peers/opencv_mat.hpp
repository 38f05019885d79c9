/* What every adapter to OpenCV starts with. */
#ifndef KIT_PEERS_OPENCV_MAT_HPP
#define KIT_PEERS_OPENCV_MAT_HPP

#include <fovkit/base.h>
#include <mutex>
#include <opencv2/core.hpp>

/* The image's own pixels as a matrix; its stride is positive. The first call also holds OpenCV to
 * one thread. */
inline cv::Mat peer_opencv_mat(const fovkit_image *image)
{
    static std::once_flag once;
    std::call_once(once, cv::setNumThreads, 0);
    return {image->height, image->width, image->format == FOVKIT_FORMAT_GRAY ? CV_8UC1 : CV_8UC4,
            image->pixels, static_cast<size_t>(image->stride)};
}

#endif

/* Stand-ins for a Pi 5's GPIO chips and a UVC webcam, for LD_PRELOAD in a test process.
 * They answer the kernel's calls, so that the real lgpio and OpenCV run above them.
 * Tests reach everything that is not static through ctypes. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { MAX_FD = 1024, PINS = 54, BUFFERS = 8, BUFFER_BYTES = 1 << 23 };
enum kind { OTHER, CHIP, LINE, WEBCAM };

static struct { enum kind kind; int number; } files[MAX_FD];

static int refuse(int code) { errno = code; return -1; }

static int adopt(int fd, enum kind kind, int number) {
    files[fd].kind = kind;
    files[fd].number = number;
    return fd;
}

/* GPIO */

int header_chip = 13, pin_in_use = -1;
int pin_grounded[PINS], pin_driven[PINS];
static struct { __u64 flags; int events_fd; } lines[PINS];

static int level(int pin) {
    return lines[pin].flags & GPIO_V2_LINE_FLAG_OUTPUT ? pin_driven[pin] : !pin_grounded[pin];
}

/* Close or open the button between a pin and ground. */
void set_button(int pin, int down) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    struct gpio_v2_line_event event = {
        .timestamp_ns = now.tv_sec * 1000000000ULL + now.tv_nsec,
        .id = down ? GPIO_V2_LINE_EVENT_FALLING_EDGE : GPIO_V2_LINE_EVENT_RISING_EDGE,
        .offset = pin,
    };
    pin_grounded[pin] = down;
    if (lines[pin].flags & GPIO_V2_LINE_FLAG_EDGE_RISING)
        (void)!write(lines[pin].events_fd, &event, sizeof event);
}

static int chip_ioctl(int chip, unsigned request, void *data) {
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        struct gpiochip_info *info = data;
        sprintf(info->name, "gpiochip%d", chip);
        strcpy(info->label, chip == header_chip ? "pinctrl-rp1" : "gpio-brcmstb");
        info->lines = PINS;
    } else if (request == GPIO_V2_GET_LINEINFO_IOCTL) {
        struct gpio_v2_line_info *info = data;
        info->flags = lines[info->offset].flags ?: GPIO_V2_LINE_FLAG_INPUT;
    } else if (request == GPIO_V2_GET_LINE_IOCTL) {
        struct gpio_v2_line_request *claim = data;
        int pin = claim->offsets[0], ends[2];
        if (chip != header_chip || pin == pin_in_use || lines[pin].flags) return refuse(EBUSY);
        if (pipe2(ends, O_NONBLOCK)) return -1;
        lines[pin].flags = claim->config.flags | GPIO_V2_LINE_FLAG_USED;
        lines[pin].events_fd = ends[1];
        pin_driven[pin] = 0;
        claim->fd = adopt(ends[0], LINE, pin);
    } else {
        return refuse(EINVAL);
    }
    return 0;
}

static int line_ioctl(int pin, unsigned request, struct gpio_v2_line_values *values) {
    if (request == GPIO_V2_LINE_GET_VALUES_IOCTL) values->bits = level(pin);
    else if (request == GPIO_V2_LINE_SET_VALUES_IOCTL) pin_driven[pin] = values->bits & 1;
    else return refuse(EINVAL);
    return 0;
}

/* The webcam. Its controls outlive each opening, as a real one's do. */

int auto_focus, focus, auto_exposure, exposure, auto_white, white, power_line;
int stream_error;                 /* the errno with which streaming fails, or 0 */
int (*expose)(void *jpeg);        /* fills in the next frame and returns its length */
static struct v4l2_pix_format format;
static struct v4l2_fract frame_time = {1, 30};
static int buffer_count, queued[BUFFERS], last_buffer;

static int *control(unsigned id) {
    switch (id) {
    case V4L2_CID_FOCUS_AUTO: return &auto_focus;
    case V4L2_CID_FOCUS_ABSOLUTE: return &focus;
    case V4L2_CID_EXPOSURE_AUTO: return &auto_exposure;
    case V4L2_CID_EXPOSURE_ABSOLUTE: return &exposure;
    case V4L2_CID_AUTO_WHITE_BALANCE: return &auto_white;
    case V4L2_CID_WHITE_BALANCE_TEMPERATURE: return &white;
    case V4L2_CID_POWER_LINE_FREQUENCY: return &power_line;
    default: return NULL;
    }
}

/* 1080p fits through USB 2 only as MJPEG. */
static void choose_format(const struct v4l2_pix_format *wish) {
    int jpeg = wish->pixelformat == V4L2_PIX_FMT_MJPEG, large = jpeg && wish->width >= 1920;
    format = (struct v4l2_pix_format){
        .width = large ? 1920 : 640,
        .height = large ? 1080 : 480,
        .pixelformat = jpeg ? V4L2_PIX_FMT_MJPEG : V4L2_PIX_FMT_YUYV,
        .field = V4L2_FIELD_NONE,
        .sizeimage = BUFFER_BYTES,
    };
}

static int dequeue(int fd, struct v4l2_buffer *buffer) {
    static char jpeg[BUFFER_BYTES];
    for (int step = 1; step <= buffer_count; step++) {
        int index = (last_buffer + step) % buffer_count;
        if (!queued[index]) continue;
        queued[index] = 0;
        buffer->index = last_buffer = index;
        buffer->length = BUFFER_BYTES;
        buffer->bytesused = expose(jpeg);
        return pwrite(fd, jpeg, buffer->bytesused, (off_t)index * BUFFER_BYTES) < 0 ? -1 : 0;
    }
    return refuse(EINVAL);  /* the program has kept every buffer */
}

static int webcam_ioctl(int fd, unsigned request, void *data) {
    struct v4l2_buffer *buffer = data;
    struct v4l2_control *setting = data;
    struct v4l2_streamparm *stream = data;
    switch (request) {
    case VIDIOC_QUERYCAP:
        ((struct v4l2_capability *)data)->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        return 0;
    case VIDIOC_S_FMT:
        if (buffer_count) return refuse(EBUSY);
        choose_format(&((struct v4l2_format *)data)->fmt.pix);
        /* fall through */
    case VIDIOC_G_FMT:
        ((struct v4l2_format *)data)->fmt.pix = format;
        return 0;
    case VIDIOC_S_PARM:
        frame_time = stream->parm.capture.timeperframe;
        /* fall through */
    case VIDIOC_G_PARM:
        stream->parm.capture.timeperframe = frame_time;
        return 0;
    case VIDIOC_REQBUFS:
        buffer_count = ((struct v4l2_requestbuffers *)data)->count;
        memset(queued, 0, sizeof queued);
        return ftruncate(fd, (off_t)BUFFERS * BUFFER_BYTES);
    case VIDIOC_QUERYBUF:
        buffer->length = BUFFER_BYTES;
        buffer->m.offset = buffer->index * BUFFER_BYTES;
        return 0;
    case VIDIOC_QBUF:
        queued[buffer->index] = 1;
        return 0;
    case VIDIOC_DQBUF:
        return stream_error ? refuse(stream_error) : dequeue(fd, buffer);
    case VIDIOC_STREAMON:
        return stream_error ? refuse(stream_error) : 0;
    case VIDIOC_STREAMOFF:
        return 0;
    case VIDIOC_QUERYCTRL:
        ((struct v4l2_queryctrl *)data)->maximum = 10000;
        return control(setting->id) ? 0 : refuse(EINVAL);
    case VIDIOC_G_CTRL:
    case VIDIOC_S_CTRL:
        if (!control(setting->id)) return refuse(EINVAL);
        if (request == VIDIOC_S_CTRL) *control(setting->id) = setting->value;
        setting->value = *control(setting->id);
        return 0;
    default:
        return refuse(ENOTTY);
    }
}

/* The calls that are taken over. No real chip or camera is ever opened. */

int open(const char *path, int flags, ...) {
    const char *name = strrchr(path, '/') ?: path;
    int number;
    char more;
    if (sscanf(name, "/gpiochip%d%c", &number, &more) == 1 && !(flags & O_CREAT))
        return adopt(memfd_create("chip", 0), CHIP, number);
    if (sscanf(name, "/video%d%c", &number, &more) == 1 && !(flags & (O_CREAT | O_DIRECTORY)))
        return number == 8 ? adopt(memfd_create("webcam", 0), WEBCAM, 0) : refuse(ENODEV);
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    return openat(AT_FDCWD, path, flags, mode);
}
int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int close(int fd) {
    if (fd >= 0 && fd < MAX_FD) {
        int pin = files[fd].number;
        if (files[fd].kind == LINE) {
            lines[pin].flags = 0;
            close(lines[pin].events_fd);
        }
        files[fd].kind = OTHER;
    }
    return ((int (*)(int))dlsym(RTLD_NEXT, "close"))(fd);
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *data = va_arg(rest, void *);
    va_end(rest);
    switch (fd >= 0 && fd < MAX_FD ? files[fd].kind : OTHER) {
    case CHIP: return chip_ioctl(files[fd].number, request, data);
    case LINE: return line_ioctl(files[fd].number, request, data);
    case WEBCAM: return webcam_ioctl(fd, request, data);
    default: return ((int (*)(int, unsigned long, void *))dlsym(RTLD_NEXT, "ioctl"))(fd, request, data);
    }
}

package tickscope;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Turns what an agent's {@code draw} paints into a picture for the board. */
public final class Painting {
    /** About the board's size on a full HD projector. */
    private static final double PIXELS = 800_000;

    /** The limits of a picture, as in arena/evidence/pictures.py. */
    private static final int MAX_SIDE = 4096;
    private static final int MAX_BYTES = 300_000;

    static {
        System.setProperty("java.awt.headless", "true");
    }

    private Painting() {}

    /**
     * A PNG with a clear background, or null if nothing was painted. The width and the height are the
     * world's, in the pixels that {@code draw} works in.
     */
    public static byte[] paint(Consumer<Graphics2D> draw, int width, int height) {
        double scale = Math.sqrt(PIXELS / width / height);
        if (scale > 1) {
            scale = Math.round(scale); // Edges then fall between pixels, and stay sharp.
        }
        scale = Math.min(scale, (double) MAX_SIDE / Math.max(width, height));

        BufferedImage image = blank(width * scale, height * scale);
        Graphics2D graphics = image.createGraphics();
        try {
            graphics.scale((double) image.getWidth() / width, (double) image.getHeight() / height);
            graphics.setClip(0, 0, width, height);
            graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            graphics.setColor(Color.BLACK);
            draw.accept(graphics);
        } finally {
            graphics.dispose();
        }
        if (isClear(image)) {
            return null;
        }

        byte[] png = encode(image);
        while (png.length > MAX_BYTES) {
            image = shrunk(image);
            png = encode(image);
        }
        return png;
    }

    private static BufferedImage blank(double width, double height) {
        return new BufferedImage(
                Math.max(1, (int) width), Math.max(1, (int) height), BufferedImage.TYPE_INT_ARGB);
    }

    private static boolean isClear(BufferedImage image) {
        for (int pixel : ((DataBufferInt) image.getRaster().getDataBuffer()).getData()) {
            if (pixel >>> 24 != 0) {
                return false;
            }
        }
        return true;
    }

    private static BufferedImage shrunk(BufferedImage image) {
        BufferedImage smaller = blank(image.getWidth() * 0.7, image.getHeight() * 0.7);
        Graphics2D graphics = smaller.createGraphics();
        graphics.setRenderingHint(
                RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        graphics.drawImage(image, 0, 0, smaller.getWidth(), smaller.getHeight(), null);
        graphics.dispose();
        return smaller;
    }

    private static byte[] encode(BufferedImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        // Given a plain stream, ImageIO would go through a temporary file.
        try (ImageOutputStream output = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", output);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return bytes.toByteArray();
    }
}

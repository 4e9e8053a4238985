/* The real part has 256K of flash and 16K of RAM. QEMU is asked for more, to hold the whole suite. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 2M
  RAM : ORIGIN = 0x20000000, LENGTH = 32K
}

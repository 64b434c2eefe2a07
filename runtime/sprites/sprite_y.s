; Each hardware sprite's Y, which OAM forgets while the sprite is hidden.
;; needs = ["sprites"]
;; ram = { nes_sprite_y = 64 }

.export nes_sprite_y

.segment "BSS"
nes_sprite_y: .res 64

/** The pages beside the game. */
export const pages = {
  rules: {
    sections: [
      {
        title: "Nối thế nào",
        text: "Đến lượt, bạn gõ một từ có từ hai tiếng trở lên, bắt đầu bằng tiếng cuối của từ trước. Từ phải có trong từ điển và chưa ai dùng trong ván.",
      },
      {
        title: "Gõ sai không sao",
        text: "Từ bị từ chối không bị trừ điểm, nhưng đồng hồ vẫn chạy. Nhớ gõ đủ dấu. Viết hoa hay thường, “hoà” hay “hòa”, “lí” hay “lý” đều được.",
      },
      {
        title: "Thắng và thua",
        text: "Ai hết giờ, chịu thua hoặc rời ván thì bị loại. Người trụ lại cuối cùng thắng. Nếu tin rằng không còn từ nào, bấm “Hết từ để nối”: đúng thì bạn dừng ngay, khỏi chờ hết giờ; sai thì cứ nghĩ tiếp.",
      },
      {
        title: "Tính điểm",
        text: "Mỗi từ được 10 điểm, cộng thêm khi chuỗi dài, từ dài, trả lời nhanh hoặc nối được tiếng hiếm. Điểm chỉ để vui, không quyết định thứ hạng.",
      },
    ],
  },
  replay: {
    title: "Xem lại ván",
    missing: "Không tìm thấy ván này",
    missingWhy: "Có thể link bị sai, hoặc ván đã bị xóa.",
    deleted: "Hồ sơ đã xóa",
    abandoned: "Không ai quay lại chơi tiếp.",
    first: "Về đầu ván",
    previous: "Bước trước",
    next: "Bước sau",
    last: "Đến cuối ván",
    position: "Diễn biến ván",
    step: (step: number, steps: number) => `Bước ${step}/${steps}`,
    link: "Link xem lại",
  },
  review: {
    title: "Bình ván",
    offer: "Xem ai đã bỏ lỡ nước thắng, và lẽ ra có thể nối gì.",
    ask: "Phân tích ván này",
    working: "Đang phân tích…",
    busy: "Máy chủ đang bận phân tích. Bạn thử lại sau vài giây nhé.",
    missed: (name: string) => `${name} bỏ lỡ nước thắng`,
    given_away: (name: string) => `${name} để lộ đường thắng cho đối thủ`,
    played: "Đã nối:",
    better: "Nên nối:",
    winsIn: (words: number) => `thắng sau ${words} từ`,
    clean: "Không thấy nước thắng chắc nào bị bỏ lỡ hay bị trao cho đối thủ.",
    answers: (syllable: string) => `Tiếng cuối “${syllable}” còn nối được:`,
    noAnswers: (syllable: string) => `Không còn từ quen thuộc nào nối được tiếng “${syllable}”.`,
    otherDictionary: "Từ điển đã thay đổi sau ván này. Phần phân tích dùng từ điển hiện nay.",
  },
};
